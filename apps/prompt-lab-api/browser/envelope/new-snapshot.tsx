import type { Preview, Snapshot } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import { useLayoutEffect } from 'preact/hooks';
import { ApiError, call } from '../api/client';
import { snapshotKey, snapshotsQuery } from '../api/queries';
import { queryClient, refresh } from '../api/session';
import { goTo, hrefOf } from '../shell/route';
import { Button, Segments } from '../ui/controls';
import { formatMoment } from '../ui/format';
import { useKept } from '../ui/kept';
import { PageTitle } from '../ui/page-title';
import { Alert, Failure } from '../ui/states';
import { enter, enteredDay, formOf, restate } from './entered-day';
import { EnvelopeInput, textOf } from './envelope-input';
import { ExportInput } from './export-input';
import { type LocatedFault, locateFaults } from './json-faults';
import { PreviewPanel } from './preview-panel';

const isFlawed = ({ status }: Snapshot) => status === 'failed' || status === 'degraded';

class EnvelopeError extends Error {
  constructor(readonly faults: LocatedFault[]) {
    super('The envelope has faults.');
  }
}

/** Posts the entered day. A refusal of an envelope is traced to its lines. */
async function submit<Answer>(path: string): Promise<Answer> {
  const { source, envelope, files, choices } = enteredDay.get();
  if (source === 'whatsapp') {
    if (files.length === 0) throw new Error('Choose the exported files first.');
    if (choices.child === '') throw new Error('Choose the name under which the child writes.');
    return call(path, { method: 'POST', body: formOf(files, choices) });
  }
  try {
    return await call(path, { method: 'POST', body: new Blob([envelope]) });
  } catch (error) {
    const { code, details = [] } = error instanceof ApiError ? error.fault : {};
    const isLocated = details.length > 0 && code !== 'json_too_deep';
    const faults = isLocated ? locateFaults(await textOf(envelope), details) : [];
    throw faults.length > 0 ? new EnvelopeError(faults) : error;
  }
}

export function NewSnapshot() {
  const { source, envelope, files, choices, edits } = useKept(enteredDay);
  const preview = useMutation({ mutationFn: () => submit<Preview>('/previews'), gcTime: 0 });
  const prepare = useMutation({
    mutationFn: (version: number | 'latest') => submit<Snapshot>(`/snapshots?version=${version}`),
    gcTime: 0,
    onSuccess({ snapshot_id }) {
      queryClient.removeQueries({ queryKey: snapshotKey(snapshot_id) });
      void refresh(snapshotsQuery);
    },
  });
  const [resetPreview, resetPrepare] = [preview.reset, prepare.reset];
  useLayoutEffect(() => {
    resetPreview();
    resetPrepare();
  }, [resetPreview, resetPrepare, edits]);
  const earlier = prepare.data && isFlawed(prepare.data) ? prepare.data : undefined;
  const error = preview.error ?? prepare.error;

  function startPreparing(version: number | 'latest') {
    if (preview.isError) preview.reset();
    prepare.mutate(version, {
      onSuccess(snapshot) {
        if (source === 'envelope' && snapshot.status !== 'failed') restate({ unsaved: false });
        if (!isFlawed(snapshot)) goTo(hrefOf(snapshot.snapshot_id));
      },
    });
  }

  function startPreview() {
    prepare.reset();
    preview.mutate();
  }

  return (
    <div class="view stack">
      <div class="stack tight">
        <PageTitle>New snapshot</PageTitle>
        <p class="muted">
          A preview shows what the model would read, and stores nothing. A snapshot analyses the media once
          and keeps the day.
        </p>
      </div>
      <div>
        <Segments
          label="Source"
          value={source}
          onChange={(next) => enter({ source: next })}
          options={[
            ['envelope', 'JSON envelope'],
            ['whatsapp', 'WhatsApp export'],
          ]}
        />
      </div>
      {source === 'envelope' ? (
        <EnvelopeInput
          envelope={envelope}
          faults={error instanceof EnvelopeError ? error.faults : undefined}
        />
      ) : (
        <ExportInput files={files} choices={choices} />
      )}
      <div class="row actions">
        <Button busy={preview.isPending} onClick={startPreview}>
          Preview
        </Button>
        <Button look="primary" busy={prepare.isPending} onClick={() => startPreparing('latest')}>
          Prepare snapshot
        </Button>
      </div>
      {!(error instanceof EnvelopeError) && (
        <Failure
          title={`The ${source === 'envelope' ? 'envelope' : 'export'} was not accepted`}
          error={error}
        />
      )}
      {earlier && (
        <Alert
          tone="warning"
          title={`This day was last prepared on ${formatMoment(earlier.created_at)}, and ${earlier.status === 'failed' ? 'failed' : 'some of its media stayed unread'}`}
        >
          <div class="row">
            <a class="button" href={hrefOf(earlier.snapshot_id)}>
              Open that snapshot
            </a>
            <Button onClick={() => startPreparing(earlier.version + 1)}>Analyse the media again</Button>
          </div>
        </Alert>
      )}
      {preview.data && <PreviewPanel key={preview.submittedAt} preview={preview.data} />}
    </div>
  );
}
