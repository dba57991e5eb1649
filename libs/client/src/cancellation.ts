import { randomUUID } from 'node:crypto';
import type { Keyring } from '@cis/canonicalization';
import {
  CancellationCommand,
  CancellationReceipt,
  checked,
  parseOutline,
  refuseOn,
  RequestAddress,
  signCancellation,
} from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import type { KafkaRecord } from '@cis/kafka/core';
import { errorFields } from '@cis/runtime/core';
import { ClientSettings, needed } from './client.settings';
import type { Parts } from './parts';
import { jsonOf, paddedIds } from './sign';
import type { Cancellation, Received } from './types';
import { failing, parsed } from './verify-result';

const keysOf = ({ read }: Parts): Keyring =>
  needed(read(ClientSettings).FLOW_CANCELLATION_KEYS, 'FLOW_CANCELLATION_KEYS', 'cancel a request');

/** A worker gives no answer to a command that it refuses, so the command is checked here. */
export function commandFor(parts: Parts, cancellation: Cancellation): CancellationCommand {
  const { tenant_id, request_id, command_id = randomUUID(), reason_code } = cancellation;
  const { runId } = parts.addressOf(checked(RequestAddress, cancellation, 'invalid_cancellation'));
  const ids = { tenant_id, request_id, command_id };
  const command = signCancellation(keysOf(parts), { ...ids, run_id: runId, reason_code });
  checked(CancellationCommand, command, 'invalid_cancellation');
  refuseOn(paddedIds(ids), 'invalid_cancellation');
  return command;
}

export async function sendCommand(
  parts: Parts,
  command: CancellationCommand,
  signal: AbortSignal,
): Promise<void> {
  const topic = parts.topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC;
  await parts.kafka.send(topic, command.request_id, jsonOf(command), signal);
  parts.log.info('cancellation_sent', {
    command_id: command.command_id,
    run_id: command.run_id ?? undefined,
  });
}

export function verifyReceipt(parts: Parts, received: Received, expected: Cancellation): CancellationReceipt {
  const receipt = checked(CancellationReceipt, parsed(received, 'receipt_invalid'), 'receipt_invalid');
  const ids = {
    tenant_id: receipt.tenant_id === expected.tenant_id,
    request_id: receipt.request_id === expected.request_id,
    command_id: receipt.command_id === (expected.command_id ?? receipt.command_id),
    run_id: receipt.run_id === parts.addressOf(expected).runId,
  };
  const faults = [
    ...failing({ signature: keysOf(parts).verify(receipt) }, 'must verify under FLOW_CANCELLATION_KEYS'),
    ...failing(ids, "must be the command's"),
  ];
  refuseOn(faults, 'receipt_invalid');
  return receipt;
}

const commandIdIn = ({ value }: KafkaRecord) => value && memberAt(parseOutline(value), 'command_id');

/** Whoever can write to the topic can publish a receipt, so one that does not verify is passed over. */
export function exchangeCommand(
  parts: Parts,
  command: CancellationCommand,
  signal: AbortSignal,
): Promise<CancellationReceipt> {
  const { tenant_id, request_id, command_id } = command;
  const pick = ({ value }: KafkaRecord) => {
    try {
      return verifyReceipt(parts, value, { tenant_id, request_id, command_id });
    } catch (error) {
      parts.log.warn('receipt_unverified', { command_id, ...errorFields(error) });
      return undefined;
    }
  };
  const topic = parts.topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC;
  return parts.kafka.exchange(
    { topic, key: command_id, keyOf: commandIdIn },
    () => sendCommand(parts, command, signal),
    pick,
    signal,
  );
}
