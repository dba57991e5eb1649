import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { GetObjectCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import type { Payload } from '@temporalio/common';
import type { RunList } from '@cis/contracts';
import type { FlowRunRequest, Message } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { ControlPlane, runCis, startSystem, type TestSystem } from '@cis/e2e';
import { MediaServer } from '@cis/e2e/media';
import { SPLIT_APPS } from '@cis/e2e/split';
import { openPayload } from '@cis/temporal-connection';

export let system: TestSystem;
export let cp: ControlPlane;
export let files: MediaServer;

export function withFamilySystem(apps: string[], env: NodeJS.ProcessEnv = {}): void {
  beforeAll(async () => {
    files = await MediaServer.start();
    system = await startSystem({
      apps: [...SPLIT_APPS, 'analyze-api', ...apps],
      env: { MEDIA_ALLOWED_PRIVATE_HOSTS: files.place, REPORT_PARTITION_TARGET_BYTES: '4096', ...env },
    });
    cp = new ControlPlane(system);
  });
  afterAll(async () => {
    await system.stop();
    await files[Symbol.asyncDispose]();
  });
}

export const cis = (args: string[], env: NodeJS.ProcessEnv = {}) =>
  runCis(args, { env: { ...system.settings, ...env } });

/** A day of 60 messages is split. */
export function dayWith(text: string, count = 1, more: Partial<Message>[] = []): FlowRunRequest {
  const messages = [...Array.from({ length: count }, () => ({ text })), ...more].map((message, index) =>
    aMessage({ id: `m${index}`, ...message }),
  );
  return aRequest(
    { conversations: [aConversation('chat-1', messages)] },
    { settings: { media_policy: { image: true } } },
  );
}

/** Waits, since Temporal's visibility store lags behind the runs. */
export function listed(query: string, count: number): Promise<RunList['runs']> {
  return system.waitFor(`${count} runs for ${query}`, async () => {
    const { runs } = (await (
      await system.app('analyze-api').fetch(`/runs?limit=1000&${query}`)
    ).json()) as RunList;
    return runs.length === count && runs;
  });
}

const textOf = (bytes: Buffer) => String(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes);

function payloadsIn(value: unknown): Payload[] {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return [];
  return 'metadata' in value && 'data' in value
    ? [value as Payload]
    : Object.values(value).flatMap(payloadsIn);
}

/** Gives each object, history and file of Prompt Lab, decrypted and inflated, by its name. */
export async function everythingHeld(): Promise<Map<string, string>> {
  const held = new Map<string, string>();
  for await (const { Contents = [] } of paginateListObjectsV2(
    { client: system.s3 },
    { Bucket: system.bucket },
  )) {
    for (const { Key } of Contents) {
      const { Body } = await system.s3.send(new GetObjectCommand({ Bucket: system.bucket, Key }));
      held.set(`store:${String(Key)}`, textOf(Buffer.from((await Body?.transformToByteArray()) ?? [])));
    }
  }
  for await (const { workflowId, runId } of system.temporal.workflow.list()) {
    const history = await system.temporal.workflow.getHandle(workflowId, runId).fetchHistory();
    const opened = payloadsIn(history).map((payload) => openPayload(system.temporal, payload));
    held.set(`temporal:${workflowId}:${runId}`, JSON.stringify(await Promise.all(opened)));
  }
  const folder = String(system.settings.CIS_PROMPT_LAB_DIRECTORY);
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) held.set(`lab:${path}`, textOf(readFileSync(path)));
  }
  return held;
}
