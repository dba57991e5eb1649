import { randomUUID } from 'node:crypto';
import { DAILY_FLOW, type FlowRunRequest, type FlowRunResult, type Message } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { minimalEnvelope } from '@cis/examples';
import type { TestSystem } from '../harness';

export const REPORT_APPS = ['broker', 'orchestration-worker', 'text-worker'];
export const MEDIA_APPS = ['audio-worker', 'vision-worker', 'video-worker'];

/** A day of one chat, whose messages have the ids m0, m1 and so on. */
export function mediaDay(
  messages: Partial<Message>[],
  settings?: FlowRunRequest['settings'],
): FlowRunRequest {
  const chat = messages.map((message, index) => aMessage({ id: `m${index}`, text: undefined, ...message }));
  return aRequest(
    { conversations: [aConversation('chat-1', chat)] },
    { recipe: `${DAILY_FLOW}-all-media`, settings },
  );
}

export async function sendDay(system: TestSystem, payload: FlowRunRequest): Promise<string> {
  const request_id = randomUUID();
  await system.send({ ...minimalEnvelope({ request_id }), payload });
  return request_id;
}

export async function reportOf(system: TestSystem, requestId: string): Promise<FlowRunResult> {
  const { result, error } = await system.waitForResult(requestId);
  if (!result || !('media_processed' in result)) throw new Error(`The run failed with ${String(error)}`);
  return result;
}

export async function runDay(system: TestSystem, request: FlowRunRequest): Promise<FlowRunResult> {
  return reportOf(system, await sendDay(system, request));
}
