import { useMutation } from '@tanstack/preact-query';
import { send, snapshotPath } from '../api/client';
import { Button } from '../ui/controls';
import { Failure } from '../ui/states';

const LOADING_MS = 60_000;

/** A link cannot carry the token, so the page is fetched and then opened from memory. It runs no script. */
async function openGuardianPage(snapshotId: string, runId: string): Promise<void> {
  const url = URL.createObjectURL(await send(`${snapshotPath(snapshotId)}/runs/${runId}/guardian-page`));
  setTimeout(() => URL.revokeObjectURL(url), LOADING_MS);
  if (!open(url))
    throw new Error('The browser blocked the new tab. Allow pop-ups for this page, and try again.');
}

export function GuardianPageButton({ snapshotId, runId }: { snapshotId: string; runId: string }) {
  const show = useMutation({ mutationFn: () => openGuardianPage(snapshotId, runId) });
  return (
    <>
      <div>
        <Button busy={show.isPending} onClick={show.mutate}>
          See the guardian’s page
        </Button>
      </div>
      <Failure title="Could not open the guardian’s page" error={show.error} />
    </>
  );
}
