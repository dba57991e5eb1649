import { addAbortListener } from 'node:events';
import { errorFields, type EventLog } from '@cis/runtime/core';
import type { KafkaSettings } from '../kafka.settings';
import { ConsumerSession } from './consumer-session';
import type { KafkaConsumerOptions, RecordHandler } from './consumer.types';
import { DefectStreak } from './defect-streak';

type Options = Required<Pick<KafkaConsumerOptions, 'groupId' | 'topics' | 'maxInFlight' | 'drainTimeoutMs'>>;

const ignore = () => undefined;

/**
 * Runs the apps' consumer in a program that has no Nest, probes or metrics. It resolves once the signal has
 * aborted and the drain has ended. An error of the handler drains it too, and is then thrown.
 */
export async function consumeInGroup(
  settings: KafkaSettings,
  options: Options,
  logger: EventLog,
  stopping: AbortSignal,
  handle: RecordHandler,
): Promise<void> {
  const failures: unknown[] = [];
  const fail = (event: string, error?: unknown) => {
    logger.error(event, errorFields(error));
    failures.push(error);
    session.beginDrain();
  };
  const context = {
    options: {
      ...options,
      commitLostEvent: 'kafka_commit_lost',
      honourQuiesce: false,
      findPoison: false,
      build: 'none',
    },
    settings,
    logger,
    lifecycle: { stopping, fail },
    health: { watch: ignore, failing: () => Promise.resolve([]) },
    streak: new DefectStreak(settings.BROKER_KAFKA_MAX_DEFECTS_IN_A_ROW, logger),
    handle,
  };
  const session: ConsumerSession = new ConsumerSession(context, ignore, ignore);
  const listening = addAbortListener(stopping, () => session.beginDrain());
  await session.run(() => false).finally(() => listening[Symbol.dispose]());
  if (failures.length > 0) throw failures[0];
}
