import type { Snapshot } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { send, snapshotPath } from '../api/client';
import { snapshotKey, snapshotsQuery } from '../api/queries';
import { queryClient, refresh } from '../api/session';
import { forgetPreparedDay } from '../envelope/entered-day';
import { NEW_SNAPSHOT_HREF, replaceWith } from '../shell/route';
import { Button, Select } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/download';
import { FLOW_OPTIONS } from '../ui/flows';
import { fileStemOf, snapshotName } from '../ui/names';
import { Failure } from '../ui/states';

interface FormProps {
  snapshot: Snapshot;
  close: () => void;
}

function ExportForm({ snapshot, close }: FormProps) {
  const { snapshot_id, source_flow } = snapshot;
  const [flow, setFlow] = useState(source_flow);
  const save = useMutation({
    async mutationFn(chosen: string) {
      const file = await send(`${snapshotPath(snapshot_id)}/evaluation-case?flow=${chosen}`);
      download(`${fileStemOf(snapshot)}-case.json`, file);
    },
    onSuccess: () => close(),
  });
  return (
    <>
      <p>
        <code>cis eval --days</code> runs the file with no media work. It holds the labels and the chats,
        unmasked, and a purge does not reach it.
      </p>
      <Select label="Report to evaluate" value={flow} options={FLOW_OPTIONS} onChange={setFlow} />
      <Failure title="Could not export the snapshot" error={save.error} />
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Button look="primary" busy={save.isPending} onClick={() => save.mutate(flow)}>
          Download
        </Button>
      </div>
    </>
  );
}

function PurgeForm({ snapshot: { snapshot_id }, close }: FormProps) {
  const purge = useMutation({
    mutationFn: () => send(snapshotPath(snapshot_id), { method: 'DELETE' }),
    async onSuccess() {
      forgetPreparedDay();
      // The cache goes before anything is awaited, or a quick Back would show the snapshot again.
      queryClient.removeQueries({ queryKey: snapshotKey(snapshot_id) });
      replaceWith(NEW_SNAPSHOT_HREF);
      await refresh(snapshotsQuery);
    },
  });
  return (
    <>
      <p>
        Its chats, derived media, labels and runs are deleted for good, and it leaves its sets. Prompt
        versions stay.
      </p>
      <Failure title="Could not purge the snapshot" error={purge.error} />
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Button look="danger" busy={purge.isPending} onClick={() => purge.mutate()}>
          Purge
        </Button>
      </div>
    </>
  );
}

export function SnapshotActions({ snapshot, usable }: { snapshot: Snapshot; usable: boolean }) {
  const [open, setOpen] = useState<'export' | 'purge'>();
  const onClose = () => setOpen(undefined);
  return (
    <div class="row">
      {usable && <Button onClick={() => setOpen('export')}>Export…</Button>}
      <Button onClick={() => setOpen('purge')}>Purge…</Button>
      {open === 'export' && (
        <Dialog title="Export as an evaluation case" onClose={onClose}>
          {(close) => <ExportForm snapshot={snapshot} close={close} />}
        </Dialog>
      )}
      {open === 'purge' && (
        <Dialog title={`Purge ${snapshotName(snapshot)}?`} onClose={onClose}>
          {(close) => <PurgeForm snapshot={snapshot} close={close} />}
        </Dialog>
      )}
    </div>
  );
}
