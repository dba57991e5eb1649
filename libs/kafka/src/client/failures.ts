import { errorFields, type LogFields } from '@cis/runtime/core';

export class DeadlineError extends Error {
  override readonly name = 'DeadlineError';
}

export class SessionExpiredError extends Error {
  override readonly name = 'SessionExpiredError';
}

interface Link {
  name?: string;
  message?: string;
  /** kafkajs puts Kafka's name for a protocol error here. */
  type?: string;
  code?: unknown;
  cause?: unknown;
}

/** kafkajs wraps an error once for each retry layer that it passes. */
function causeChain(error: unknown): Link[] {
  return typeof error === 'object' && error !== null ? [error, ...causeChain((error as Link).cause)] : [];
}

/** Whether the error, or a cause of it, has one of these class names, protocol error names or system codes. */
export function isFailure(error: unknown, ...kinds: string[]): boolean {
  return causeChain(error).some(({ name, type, code }) =>
    kinds.some((kind) => kind === name || kind === type || kind === code),
  );
}

const FAILURE_CLASSES = {
  kafka_heartbeat_expired: ['SessionExpiredError', 'UNKNOWN_MEMBER_ID'],
  kafka_coordinator_lost: [
    'KafkaJSGroupCoordinatorNotFound',
    'NOT_COORDINATOR_FOR_GROUP',
    'GROUP_COORDINATOR_NOT_AVAILABLE',
    'GROUP_LOAD_IN_PROGRESS',
  ],
  kafka_transport_timeout: [
    'DeadlineError',
    'KafkaJSRequestTimeoutError',
    'KafkaJSLockTimeout',
    'REQUEST_TIMED_OUT',
    'ETIMEDOUT',
  ],
  kafka_transport_unavailable: [
    'KafkaJSConnectionError',
    'KafkaJSConnectionClosedError',
    'KafkaJSBrokerNotFound',
    'LEADER_NOT_AVAILABLE',
    'BROKER_NOT_AVAILABLE',
    'NETWORK_EXCEPTION',
  ],
};

export const OTHER_FAILURE = 'kafka_consumer_loop_failed';

export const FAILURE_CLASS_NAMES = [...Object.keys(FAILURE_CLASSES), OTHER_FAILURE];

export function kafkaFailureClassOf(error: unknown): string {
  // Only its message tells a connection that timed out from one that was refused.
  if (causeChain(error).some(({ message }) => message === 'Connection timeout'))
    return 'kafka_transport_timeout';
  const match = Object.entries(FAILURE_CLASSES).find(([, kinds]) => isFailure(error, ...kinds));
  return match?.[0] ?? OTHER_FAILURE;
}

/** Tells a node that is away from one that refuses. */
export const isTransportFailure = (error: unknown): boolean =>
  kafkaFailureClassOf(error).startsWith('kafka_transport_');

export function failureFields(error: unknown): LogFields {
  const root = causeChain(error).at(-1);
  return { ...errorFields(root), kafka_error: root?.type };
}
