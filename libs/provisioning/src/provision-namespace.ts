import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { google } from '@temporalio/proto';
import { createTemporalClient, hasStatus, type TemporalSettings } from '@cis/temporal-connection';
import { provisionTenantAttribute } from './provision-attribute';

const DAY_SECONDS = 86_400;
const USABLE_WITHIN_MS = 60_000;
const POLL_INTERVAL_MS = 200;

const duration = (seconds: number) => google.protobuf.Duration.fromObject({ seconds });

/** Temporal Cloud changes a namespace only through its own API. */
const isRefusal = (error: unknown) =>
  hasStatus(error, 'permissionDenied') || hasStatus(error, 'unimplemented');

/** Describing comes first: a hosted namespace exists already, and its key may not register one. */
async function describeOrRegister({ workflowService }: Client, namespace: string, retentionSeconds: number) {
  try {
    return await workflowService.describeNamespace({ namespace });
  } catch (error) {
    if (!hasStatus(error, 'notFound')) throw error;
  }
  try {
    await workflowService.registerNamespace({
      namespace,
      workflowExecutionRetentionPeriod: duration(retentionSeconds),
    });
  } catch (error) {
    if (isRefusal(error)) {
      const problem = `${namespace} does not exist, and may not be registered from here. On Temporal Cloud, create it in the console`;
      throw new Error(problem, { cause: error });
    }
    if (!hasStatus(error, 'alreadyExists')) throw error;
  }
  return workflowService.describeNamespace({ namespace });
}

/** The server's parts learn of a new namespace from caches, some seconds later. */
async function untilUsable({ workflowService }: Client, namespace: string): Promise<void> {
  const deadline = Date.now() + USABLE_WITHIN_MS;
  for (;;) {
    try {
      await workflowService.describeTaskQueue({ namespace, taskQueue: { name: 'provisioning' } });
      return;
    } catch (error) {
      if (!hasStatus(error, 'notFound') || Date.now() > deadline) throw error;
    }
    await sleep(POLL_INTERVAL_MS);
  }
}

/** Gives false where the server does not let this client change the namespace. */
async function raiseRetention(
  { workflowService }: Client,
  namespace: string,
  seconds: number,
): Promise<boolean> {
  try {
    await workflowService.updateNamespace({
      namespace,
      config: { workflowExecutionRetentionTtl: duration(seconds) },
    });
    return true;
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}

/** Returns the retention in force. It is never lowered, since a duplicate is refused only that long. */
export async function provisionNamespace(
  settings: TemporalSettings,
  retentionDays: number,
): Promise<{ retentionDays: number; warnings: string[] }> {
  const { TEMPORAL_NAMESPACE: namespace, FLOW_IDEMPOTENCY_HORIZON_DAYS: horizonDays } = settings;
  const wantedDays = Math.max(retentionDays, horizonDays);
  const client = createTemporalClient(settings);
  try {
    const { config } = await describeOrRegister(client, namespace, wantedDays * DAY_SECONDS);
    const presentDays = Number(config?.workflowExecutionRetentionTtl?.seconds ?? 0) / DAY_SECONDS;
    const suffices =
      presentDays >= wantedDays || (await raiseRetention(client, namespace, wantedDays * DAY_SECONDS));
    await untilUsable(client, namespace);
    const warnings = await provisionTenantAttribute(client);
    if (suffices) return { retentionDays: Math.max(presentDays, wantedDays), warnings };

    const refusal = `${namespace} keeps closed runs for ${presentDays} days, and may not be changed from here. On Temporal Cloud, set ${wantedDays} days in the console.`;
    if (presentDays < horizonDays)
      throw new Error(`${refusal} FLOW_IDEMPOTENCY_HORIZON_DAYS needs ${horizonDays}.`);
    return { retentionDays: presentDays, warnings: [refusal, ...warnings] };
  } finally {
    await client.connection.close();
  }
}
