import { CONTRACT_VERSIONS } from '@cis/contracts';
import { CisError, hasErrorCode } from '@cis/contracts/core';
import { consumeInGroup, type InboundRecord } from '@cis/kafka/core';
import { errorFields } from '@cis/runtime/core';
import { withoutContent } from './calls';
import type { ResultConsumer } from './consumer.types';
import type { Parts } from './parts';
import { verify } from './results';
import { parseResult } from './verify-result';

const DRAIN_MS = 30_000;
const ALL_VERSIONS = CONTRACT_VERSIONS.map(({ number }) => number);
const RECORD_FAULTS = [
  'result_invalid',
  'result_mismatch',
  'invalid_flow_run_artifact',
  'artifact_ref_expired',
] as const;

/** What is wrong with the record is returned. An outage or a missing setting is thrown, so that the record waits. */
async function orFault<Result>(check: () => Result | Promise<Result>): Promise<Result | CisError> {
  try {
    return await check();
  } catch (error) {
    if (hasErrorCode(error, ...RECORD_FAULTS)) return withoutContent(error) as CisError;
    throw error;
  }
}

async function handOver(parts: Parts, consumer: ResultConsumer, record: InboundRecord): Promise<unknown> {
  const { topic, partition, offset, signal } = record;
  const place = { topic, partition, offset: Number(offset) };
  const answer = await orFault(() => parseResult(record.value));
  if (answer instanceof CisError) return consumer.onRejected({ ...place, error: answer });

  const ids = { tenant_id: answer.tenant_id, request_id: answer.request_id };
  const ticket = await consumer.findTicket(ids);
  if (!ticket) return consumer.onRejected({ ...place, ...ids, error: new CisError('result_unexpected') });
  const result = await orFault(() => verify(parts, answer, ticket, signal));
  return result instanceof CisError
    ? consumer.onRejected({ ...place, ...ids, error: result })
    : consumer.onResult(result, { ticket, signal });
}

export async function consumeResults(
  parts: Parts,
  consumer: ResultConsumer,
  signal: AbortSignal,
): Promise<void> {
  const { kafka, log } = parts;
  const { groupId, concurrency = 10, versions = ALL_VERSIONS } = consumer;
  if (!groupId || !(concurrency >= 1) || versions.length === 0)
    throw new RangeError('A consumer needs a groupId, a concurrency of 1 or more, and a version');
  const topics = [...new Set(versions.map((number) => parts.topics.resultsTopic(number)))];
  try {
    for (const topic of topics) await kafka.require(topic, signal);
  } catch (error) {
    if (signal.aborted) return;
    throw error;
  }

  const options = { groupId, topics, maxInFlight: concurrency, drainTimeoutMs: DRAIN_MS };
  await consumeInGroup(kafka.settings, options, log, signal, async (record) => {
    try {
      await handOver(parts, consumer, record);
      return 'commit';
    } catch (error) {
      const { topic, partition, offset, attempt } = record;
      log.warn('result_handling_failed', { topic, partition, offset, attempt, ...errorFields(error) });
      return 'retry';
    }
  });
}
