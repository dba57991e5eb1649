import { RunIdentitySettings } from '@cis/admission/core';
import { httpRunId } from '@cis/canonicalization';
import { admitRequest, checked, parseJson, refuseOn, RequestAddress, RunDocument } from '@cis/contracts';
import { type Flow, memberAt } from '@cis/contracts/core';
import { pause } from '@cis/runtime/core';
import { checkOffered } from './capabilities';
import { sealed } from './envelope';
import type { Parts } from './parts';
import { checkSize } from './send';
import { jsonOf } from './sign';
import type { EndedRun, HttpDraft, Run } from './types';
import { checkReport, failing } from './verify-result';

/** Proxies commonly close a connection that is silent for a minute. */
const POLL_SECONDS = 25;
/** A replica that is shutting down answers a poll at once. */
const BETWEEN_POLLS_MS = 250;

function runIdOf({ read }: Parts, ids: RequestAddress): string {
  const { tenant_id, request_id } = checked(RequestAddress, ids);
  return httpRunId(tenant_id, request_id, read(RunIdentitySettings).FLOW_RUN_ID_NAMESPACE);
}

function checkRun<Name extends Flow>(value: unknown, runId: string, flow?: Name): Run<Name> {
  // The report has a check of its own, which allows for what a later release adds.
  const run = checked(RunDocument, { ...(value as object), result: undefined }, 'result_invalid');
  refuseOn(failing({ run_id: run.run_id === runId }, "must be the request's"), 'result_mismatch');
  if (run.status === 'completed') checkReport(memberAt(value, 'result'), { flow }, runId);
  return value as Run<Name>;
}

export async function readRun<Name extends Flow>(
  parts: Parts,
  ids: RequestAddress,
  { flow, waitSeconds = 0 }: { flow?: Name; waitSeconds?: number },
  signal: AbortSignal,
): Promise<Run<Name>> {
  const runId = runIdOf(parts, ids);
  const request = { path: `/runs/${runId}?wait=${waitSeconds}`, ids: { 'X-Tenant-Id': ids.tenant_id } };
  return checkRun(await parts.api.call(request, signal), runId, flow);
}

/** Starts the run or joins it, and asks until it has ended. */
export async function analyze<Name extends Flow>(
  parts: Parts,
  draft: HttpDraft<Name>,
  snapshotId: string | undefined,
  signal: AbortSignal,
): Promise<EndedRun<Name>> {
  const runId = runIdOf(parts, draft);
  const request = parseJson(jsonOf(draft.payload)) as HttpDraft<Name>['payload'];
  admitRequest(request);
  checkOffered(await parts.manifest(signal), request);
  const body = checkSize(parts, jsonOf(snapshotId === undefined ? request : sealed(request, snapshotId)));
  const ids = { 'X-Tenant-Id': draft.tenant_id, 'Idempotency-Key': draft.request_id };

  const { flow } = request;
  const started = await parts.api.call({ path: `/analyze?wait=${POLL_SECONDS}`, ids, body }, signal);
  let run = checkRun(started, runId, flow);
  while (run.status === 'running') {
    await pause(BETWEEN_POLLS_MS, signal);
    run = await readRun(parts, draft, { flow, waitSeconds: POLL_SECONDS }, signal);
  }
  return run;
}
