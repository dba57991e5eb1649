import type { PromptVersion } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { runsQuery, versionsQuery } from '../api/queries';
import { Loaded } from '../ui/states';
import { numbered, type NumberedRun } from './run-figures';

interface Props {
  snapshotId: string;
  children: (runs: NumberedRun[], versions: PromptVersion[]) => ComponentChildren;
}

export function WithRuns({ snapshotId, children }: Props) {
  const versions = useQuery(versionsQuery);
  const runs = useQuery(runsQuery(snapshotId));
  return (
    <div class="view stack">
      <Loaded query={versions} what="the versions">
        {(known) => (
          <Loaded query={runs} what="the runs">
            {(list) => children(numbered(list, known), known)}
          </Loaded>
        )}
      </Loaded>
    </div>
  );
}
