import type { Preview, Snapshot } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { call } from '../api/client';
import { snapshotKey, snapshotsQuery } from '../api/queries';
import { queryClient } from '../api/session';
import { goTo, hrefOf } from '../shell/route';
import { Button } from '../ui/controls';
import { formatMoment } from '../ui/format';
import { PageTitle } from '../ui/page-title';
import { Failure } from '../ui/states';
import { type Envelope, EnvelopeInput } from './envelope-input';
import { PreviewPanel } from './preview-panel';

const isFlawed = ({ status }: Snapshot) => status === 'failed' || status === 'degraded';

export function NewSnapshot() {
  const [envelope, setEnvelope] = useState<Envelope>('');
  const preview = useMutation({
    mutationFn: (body: Blob) => call<Preview>('/previews', { method: 'POST', body }),
    gcTime: 0,
  });
  const prepare = useMutation({
    mutationFn: ({ body, version }: { body: Blob; version: number }) =>
      call<Snapshot>(`/snapshots?version=${version}`, { method: 'POST', body }),
    gcTime: 0,
    onSuccess({ snapshot_id }) {
      queryClient.removeQueries({ queryKey: snapshotKey(snapshot_id) });
      void queryClient.invalidateQueries({ queryKey: snapshotsQuery.queryKey });
    },
  });
  const earlier = prepare.data && isFlawed(prepare.data) ? prepare.data : undefined;

  function startPreparing(version: number) {
    if (preview.isError) preview.reset();
    prepare.mutate(
      { body: new Blob([envelope]), version },
      {
        onSuccess(snapshot) {
          if (!isFlawed(snapshot)) goTo(hrefOf(snapshot.snapshot_id));
        },
      },
    );
  }

  function startPreview() {
    prepare.reset();
    preview.mutate(new Blob([envelope]));
  }

  function change(next: Envelope) {
    setEnvelope(next);
    preview.reset();
    prepare.reset();
  }

  return (
    <div class="view stack">
      <div class="stack tight">
        <PageTitle>New snapshot</PageTitle>
        <p class="muted">
          A preview shows what the model would read, and stores nothing. A snapshot analyses the media once
          and keeps the day until you purge it.
        </p>
      </div>
      <EnvelopeInput envelope={envelope} onChange={change} />
      <div class="row actions">
        <Button unavailable={!envelope} busy={preview.isPending} onClick={startPreview}>
          Preview
        </Button>
        <Button
          look="primary"
          unavailable={!envelope}
          busy={prepare.isPending}
          onClick={() => startPreparing(1)}
        >
          Prepare snapshot
        </Button>
      </div>
      <Failure title="The envelope was not accepted" error={preview.error ?? prepare.error} />
      {earlier && (
        <div class="notice warning" role="alert">
          <strong>
            This day was prepared on {formatMoment(earlier.created_at)}, and{' '}
            {earlier.status === 'failed' ? 'failed' : 'some of its media stayed unread'}
          </strong>
          <div class="row">
            <a class="button" href={hrefOf(earlier.snapshot_id)}>
              Open that snapshot
            </a>
            <Button onClick={() => startPreparing(earlier.version + 1)}>Analyse the media again</Button>
          </div>
        </div>
      )}
      {preview.data && <PreviewPanel key={preview.submittedAt} preview={preview.data} />}
    </div>
  );
}
