import { useQuery } from '@tanstack/preact-query';
import { requestsQuery, versionsQuery } from '../api/queries';
import { hrefOf, replaceWith } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { Select } from '../ui/controls';
import { fileNameOf, fileStemOf, isBaseline, versionName, versionOption } from '../ui/names';
import { Loaded } from '../ui/states';
import { RequestDetails } from './request-details';

export function RequestView({ snapshot, params }: ViewProps) {
  const { snapshot_id } = snapshot;
  const { data: versions = [] } = useQuery(versionsQuery);
  const chosen = versions.find(({ version_id }) => version_id === params.version);
  const fileStem = [fileStemOf(snapshot), chosen && fileNameOf(versionName(chosen))]
    .filter(Boolean)
    .join('-');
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
            ...versions
              .filter((version) => version === chosen || !(version.archived ?? isBaseline(version)))
              .map(versionOption),
          ]}
          onChange={(version) => replaceWith(hrefOf(snapshot_id, 'request', { version }))}
        />
      </div>
      <Loaded query={query} what="the request">
        {(requests) => <RequestDetails requests={requests} cacheKey={options.queryKey} fileStem={fileStem} />}
      </Loaded>
    </div>
  );
}
