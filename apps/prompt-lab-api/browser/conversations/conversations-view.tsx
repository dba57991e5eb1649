import { useQuery } from '@tanstack/preact-query';
import { runsQuery } from '../api/queries';
import { findingsOf } from '../compare/alignment';
import type { ViewProps } from '../snapshot/view-props';
import { Warning } from '../ui/states';
import { EvidenceBar } from './evidence-bar';
import { SnapshotChats } from './snapshot-chats';

/** `run` and `finding` name the part of a report whose evidence is shown. */
export function ConversationsView({ snapshot: { snapshot_id }, params }: ViewProps) {
  const { data: runs } = useQuery({ ...runsQuery(snapshot_id), enabled: params.run !== undefined });
  const output = runs?.find(({ run_id }) => run_id === params.run)?.output;
  const finding = output && findingsOf(output)[Number(params.finding)];
  return (
    <div class="view fill stack">
      {finding && <EvidenceBar snapshotId={snapshot_id} finding={finding} params={params} />}
      {runs && params.run !== undefined && !finding && (
        <Warning>The link names a run or a finding that this day does not have.</Warning>
      )}
      <SnapshotChats
        snapshotId={snapshot_id}
        view="conversations"
        params={params}
        cited={finding?.evidence}
      />
    </div>
  );
}
