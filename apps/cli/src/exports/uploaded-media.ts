import pLimit from 'p-limit';
import { AttachmentObjects } from '@cis/artifact-store';
import { memberAt } from '@cis/contracts/core';
import { LauncherSettings } from '@cis/launcher';
import { SettingsError } from '@cis/runtime';
import { type Attachment, withMediaUrls } from '@cis/whatsapp-export';
import { EXIT, finallyOnExit, UsageError } from '../exit';
import { commandLine } from '../invocation';
import type { Checked, OfflineAdmission } from '../requests/check';
import type { Terms } from '../requests/compose';
import { prepare } from '../requests/prepare';
import type { Store } from '../servers/store';
import { plain } from '../terminal';
import type { Source } from './read-exports';

const PARALLEL_UPLOADS = 4;
/** A split run wants its URLs to outlast its deadline, however long the request waited for the broker. */
const URL_MARGIN_SECONDS = 86_400;

export interface UploadedMedia extends AsyncDisposable {
  /** The request to send. */
  checked: Checked;
}

/** Says what becomes of an export's attachments where the command does not stay until the run ends. */
export function checkMediaCanWait({ imported }: Source, { wait = true, dryRun = false }): void {
  const count = imported?.attachments.length ?? 0;
  if (count === 0) return;
  if (dryRun) {
    console.error(`Attachments have no media_url here, since only a running command serves them (${count}).`);
  } else if (!wait) {
    throw new UsageError(
      `--no-wait cannot send attachments: nobody would erase them after the run. Leave it out, or send the text alone by piping ${commandLine('import')} into submit.`,
    );
  }
}

/** Waits for a run that goes on without this command. If the wait ends first, it says what the run loses. */
export async function whileMediaIsNeeded<Answer>(
  { imported }: Source,
  runId: string,
  wait: () => Promise<Answer>,
): Promise<Answer> {
  let isNeeded = Boolean(imported?.attachments.length);
  await using warning = finallyOnExit(() => {
    if (isNeeded) {
      console.error(
        `The attachments are erased without a result. If the run goes on, those that it has not fetched count as unread, and its report misses what they hold. To have them read, run ${commandLine(`cancel ${runId}`)}, then submit again under a new request id and wait for the report (--timeout).`,
      );
    }
    return Promise.resolve();
  });
  const answer = await wait();
  isNeeded = false;
  await warning[Symbol.asyncDispose]();
  return answer;
}

/** For an operator whose store has a private address. */
export function explainForbiddenMedia({ imported }: Source, result: object): void {
  const items = memberAt(result, 'media_processed');
  const uploaded = new Set<unknown>(imported?.attachments.map(({ messageId }) => messageId));
  const isForbidden = (item: unknown) =>
    uploaded.has(memberAt(item, 'identity', 'message_id')) &&
    memberAt(item, 'error_code') === 'media_address_forbidden';
  if (!Array.isArray(items) || !items.some(isForbidden)) return;
  console.error(
    'The workers may not fetch attachments from the store. Add <host:port>/<bucket>/flow-artifacts/flow_run_payload/ to their MEDIA_ALLOWED_PRIVATE_HOSTS.',
  );
}

/** Gives the ids of what it stored. It settles only when no upload is in flight, so that an erasure finds all. */
async function uploadAll(
  attachments: Attachment[],
  objects: AttachmentObjects,
  stop: AbortController,
): Promise<string[]> {
  const stored: string[] = [];
  await pLimit(PARALLEL_UPLOADS).map(attachments, async (attachment) => {
    if (stop.signal.aborted) return;
    const bytes = await attachment.read();
    if (!bytes) {
      console.error(plain(`${attachment.fileName} is damaged, and counts as unread.`));
      return;
    }
    await objects.write(attachment.messageId, bytes, stop.signal).then(
      () => stored.push(attachment.messageId),
      (error: unknown) => stop.abort(error),
    );
  });
  stop.signal.throwIfAborted();
  return stored;
}

async function erase(objects: AttachmentObjects, runId: string): Promise<void> {
  const erasure = await objects.erase().catch(() => undefined);
  if (erasure?.complete) {
    console.error('Erased the attachments from the store');
    return;
  }
  console.error(`Attachments may be left in the store. Erase them with: ${commandLine(`cancel ${runId}`)}`);
  process.exitCode = EXIT.partial;
}

/**
 * Signs the request. An export's attachments go into the store first, and the request names them by signed
 * URLs. They are erased when the result is disposed of, or when the command ends in any other way.
 */
export async function prepareWithMedia(
  source: Source,
  terms: Terms,
  admission: OfflineAdmission,
  store: Store,
): Promise<UploadedMedia> {
  const checked = await prepare(source, terms, admission);
  const { imported } = source;
  if (!imported?.attachments.length) return { checked, [Symbol.asyncDispose]: () => Promise.resolve() };
  if (!store.settings.configured)
    throw new SettingsError(["FLOW_ARTIFACTS_ENDPOINT is required to send an export's attachments"]);

  const { runId, tenantId, requestId } = checked.address;
  const objects = new AttachmentObjects(store.bucket, runId);
  const stop = new AbortController();
  console.error(
    `Uploading attachments (${imported.attachments.length}). They are erased when this command ends, so let it wait for the report`,
  );
  const uploading = uploadAll(imported.attachments, objects, stop);
  await using erasure = new AsyncDisposableStack();
  erasure.use(
    finallyOnExit(async () => {
      stop.abort();
      await Promise.allSettled([uploading]);
      await erase(objects, runId);
    }),
  );

  const seconds =
    admission.read(LauncherSettings).REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS + URL_MARGIN_SECONDS;
  const urls = new Map<string, string>();
  for (const id of await uploading) urls.set(id, await objects.signedUrl(id, seconds));
  const input = { ...source, envelope: { payload: withMediaUrls(imported.request, urls) } };
  const signed = await prepare(input, { ...terms, tenant: tenantId, request: requestId }, admission);
  const later = erasure.move();
  return { checked: signed, [Symbol.asyncDispose]: () => later.disposeAsync() };
}
