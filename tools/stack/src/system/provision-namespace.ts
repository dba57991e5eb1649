import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError, type Client } from '@temporalio/client';
import { msToTs, optionalTsToMs } from '@temporalio/common';
import { createTemporalClient, type TemporalSettings } from '@cis/temporal-connection';

const GRPC = { notFound: 5, alreadyExists: 6 };
const DAY_MS = 86_400_000;
const USABLE_WITHIN_MS = 60_000;
const POLL_INTERVAL_MS = 200;

function hasStatus(error: unknown, status: number): boolean {
  return isGrpcServiceError(error) && Number(error.code) === status;
}

/** Describing comes first: a hosted namespace exists already, and its key may not register one. */
async function describeOrRegister({ workflowService }: Client, namespace: string, retentionMs: number) {
  try {
    return await workflowService.describeNamespace({ namespace });
  } catch (error) {
    if (!hasStatus(error, GRPC.notFound)) throw error;
  }
  try {
    await workflowService.registerNamespace({
      namespace,
      workflowExecutionRetentionPeriod: msToTs(retentionMs),
    });
  } catch (error) {
    if (!hasStatus(error, GRPC.alreadyExists)) throw error;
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
      if (!hasStatus(error, GRPC.notFound) || Date.now() > deadline) throw error;
    }
    await sleep(POLL_INTERVAL_MS);
  }
}

/** Returns the retention in force, in days. It is never lowered, since a duplicate is refused only that long. */
export async function provisionNamespace(settings: TemporalSettings, retentionDays: number): Promise<number> {
  const namespace = settings.TEMPORAL_NAMESPACE;
  const wantedMs = Math.max(retentionDays, settings.FLOW_IDEMPOTENCY_HORIZON_DAYS) * DAY_MS;
  const client = createTemporalClient(settings);
  try {
    const { config } = await describeOrRegister(client, namespace, wantedMs);
    const presentMs = optionalTsToMs(config?.workflowExecutionRetentionTtl) ?? 0;
    if (presentMs < wantedMs) {
      await client.workflowService.updateNamespace({
        namespace,
        config: { workflowExecutionRetentionTtl: msToTs(wantedMs) },
      });
    }
    await untilUsable(client, namespace);
    return Math.max(presentMs, wantedMs) / DAY_MS;
  } finally {
    await client.connection.close();
  }
}
