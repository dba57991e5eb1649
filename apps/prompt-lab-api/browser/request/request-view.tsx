import { useQuery } from '@tanstack/preact-query';
import { requestsQuery, versionsQuery } from '../api/queries';
import { hrefOf, replaceWith } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { Select } from '../ui/controls';
import { FLOW_NAMES } from '../ui/flows';
import { plainText } from '../ui/hidden-characters';
import { Loaded } from '../ui/states';
import { RequestDetails } from './request-details';

export function RequestView({ snapshot: { snapshot_id }, params }: ViewProps) {
  const { data: versions = [] } = useQuery(versionsQuery);
  const options = requestsQuery(snapshot_id, params.version);
  const query = useQuery(options);
  return (
    <div class="view fill stack">
      <div class="row">
        <Select
          label="Request of"
          value={params.version ?? ''}
          options={[
            ['', 'The snapshot as prepared (Initial report)'],
            ...versions.map(
              ({ version_id, name, flow }) =>
                [version_id, `${plainText(name)} (${FLOW_NAMES[flow]})`] as const,
            ),
          ]}
          onChange={(version) => replaceWith(hrefOf(snapshot_id, 'request', { version }))}
        />
      </div>
      <Loaded query={query} what="the request">
        {(requests) => <RequestDetails requests={requests} cacheKey={options.queryKey} />}
      </Loaded>
    </div>
  );
}
