import type { PromptVersion } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { useEffect, useRef, useState } from 'preact/hooks';
import { versionsQuery } from '../api/queries';
import { hrefOf, replaceWith } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { FLOW_OPTIONS } from '../ui/flows';
import { formatMoment } from '../ui/format';
import { Empty, Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { VersionEditor } from './version-editor';

function SavedNotice({ snapshotId, version }: { snapshotId: string; version: PromptVersion }) {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => link.current?.focus(), []);
  return (
    <p class="notice good row" role="status">
      <span class="grow">
        Saved “<Text>{version.name}</Text>”.
      </span>
      <a ref={link} class="button" href={hrefOf(snapshotId, 'runs', { version: version.version_id })}>
        Run it
      </a>
    </p>
  );
}

function Versions({
  snapshot: { snapshot_id, source_flow },
  params,
  versions,
}: ViewProps & { versions: PromptVersion[] }) {
  const [savedId, setSavedId] = useState<string>();
  const base = versions.find(({ version_id, flow }) =>
    params.version ? version_id === params.version : flow === source_flow,
  );
  const hrefFor = ({ version_id }: PromptVersion) => hrefOf(snapshot_id, 'prompts', { version: version_id });

  function showSaved(saved: PromptVersion) {
    setSavedId(saved.version_id);
    replaceWith(hrefFor(saved));
  }

  return (
    <div class="prompts">
      <nav aria-label="Versions">
        {FLOW_OPTIONS.map(([flow, flowName]) => (
          <ul key={flow} aria-label={flowName}>
            <li class="caption">{flowName}</li>
            {versions
              .filter((version) => version.flow === flow)
              .map((version) => (
                <li key={version.version_id}>
                  <a class="entry" href={hrefFor(version)} aria-current={version === base}>
                    <span class="entry-title">
                      <Text>{version.name}</Text>
                    </span>
                    <small>{version.created_at ? formatMoment(version.created_at) : 'Built in'}</small>
                  </a>
                </li>
              ))}
          </ul>
        ))}
      </nav>
      <div class="stack fill">
        {base && base.version_id === savedId && (
          <SavedNotice key={`saved-${savedId}`} snapshotId={snapshot_id} version={base} />
        )}
        {base ? (
          <VersionEditor key={base.version_id} base={base} onSaved={showSaved} />
        ) : (
          <Empty title="There is no such version" />
        )}
      </div>
    </div>
  );
}

export function PromptsView(props: ViewProps) {
  const query = useQuery(versionsQuery);
  return (
    <div class="view fill">
      <Loaded query={query} what="the versions">
        {(versions) => <Versions {...props} versions={versions} />}
      </Loaded>
    </div>
  );
}
