import { type Envelope, runsTopic, type SendOptions, type Sent } from '@cis/client';
import type { FlowResultEnvelope } from '@cis/contracts';
import { hasErrorCode, memberAt } from '@cis/contracts/core';
import { CommandError, EXIT } from '../exit';
import { refusal } from '../explain';
import { commandLine } from '../invocation';
import { describeProgress } from '../runs/progress';
import type { Kafka } from '../servers/kafka';
import type { Store } from '../servers/store';
import type { Temporal } from '../servers/temporal';
import { waitWithProgress } from '../servers/wait';
import type { FoundSettings } from '../settings/find-settings';
import { type Checked, idsOf } from './check';
import { clientFor, hearing } from './client';

/** The client sends and receives. The servers only name a missing topic, and show progress. */
export interface Servers {
  found: FoundSettings;
  kafka: Kafka;
  store: Store;
  temporal?: Temporal;
}

function canceled(checked: Checked): CommandError {
  const message = `The run ${checked.address.runId} was cancelled, so this request id gets no result.`;
  return new CommandError(EXIT.canceled, 'flow_canceled', message, idsOf(checked));
}

function tellOfUpload(fields?: object): void {
  console.error(`Uploaded the request (${Number(memberAt(fields, 'size_bytes'))} bytes, compressed)`);
}

/** Gives the client's refusals their exit codes. */
async function explained<Result>({ kafka }: Servers, checked: Checked, call: () => Promise<Result>) {
  const topic = kafka.require(runsTopic(kafka.topics.flowRunTopics, checked.version));
  try {
    return await call();
  } catch (error) {
    if (hasErrorCode(error, 'flow_canceled')) throw canceled(checked);
    if (hasErrorCode(error, 'request_too_large')) throw refusal('The request', error);
    if (!hasErrorCode(error, 'record_too_large')) throw error;
    throw new CommandError(
      EXIT.failed,
      'kafka_message_too_large',
      `The record is larger than ${topic} takes.`,
    );
  }
}

export async function send(servers: Servers, checked: Checked, sending: SendOptions): Promise<Sent> {
  await using client = clientFor(servers.found, hearing({ request_uploaded: tellOfUpload }));
  return await explained(servers, checked, () => client.send(checked.envelope as Envelope, sending));
}

/** Progress is optional, so a server that cannot report it does not end the wait. */
async function progressOf({ kafka, store, temporal }: Servers, checked: Checked): Promise<string> {
  const { runId } = checked.address;
  const run = await temporal?.execution(runId).catch(() => undefined);
  if (run?.status === 'canceled' || (await store.isCanceled(runId).catch(() => false)))
    throw canceled(checked);
  if (run) return describeProgress(run);
  const group = kafka.topics.CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP;
  return (await kafka.isServed(group)) ? 'waiting for the broker' : `no broker is in the group ${group}`;
}

/** Sends the request, and shows its progress until its verified result has come. */
export async function roundTrip(
  servers: Servers,
  checked: Checked,
  { timeoutSeconds, ...sending }: SendOptions & { timeoutSeconds: number },
): Promise<FlowResultEnvelope> {
  servers.kafka.require(servers.kafka.topics.resultsTopic(checked.version.number));
  const sent = Promise.withResolvers<unknown>();
  const log = hearing({ request_uploaded: tellOfUpload, request_sent: sent.resolve });
  await using client = clientFor(servers.found, log);
  const running = explained(servers, checked, () => client.run(checked.envelope as Envelope, sending));
  await Promise.race([sent.promise, running]);

  const sentAt = Date.now();
  const answer = await waitWithProgress(running, timeoutSeconds, () => progressOf(servers, checked));
  if (!answer) {
    const show = commandLine(`runs show ${checked.address.runId}`);
    const message = `No result came within ${timeoutSeconds} s. The request stays sent: the same ids join its run again. Or see: ${show}`;
    throw new CommandError(EXIT.tryAgain, 'no_answer', message, idsOf(checked));
  }
  console.error(`The result came back after ${((Date.now() - sentAt) / 1000).toFixed(1)} s`);
  return answer;
}
