import { hasStatus, openPayload, sealPayload } from '@cis/temporal-connection';
import { type Retried, TASK_QUEUES } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import type { Client } from '@temporalio/client';
import { temporal } from '@temporalio/proto';
import { executionOf } from './execution';
import { ignoring } from './grpc-status';
import type { Run } from './run';
import { retryMemo, type StoredMemo } from './run-memo';
import { TemporalGateway } from './temporal-gateway';
import { TemporalRuns } from './temporal-runs';

const { WorkflowIdReusePolicy } = temporal.api.enums.v1;

async function sealMemo(client: Client, memo: StoredMemo): Promise<temporal.api.common.v1.IMemo> {
  const fields = Object.entries(memo).map(
    async ([name, value]) => [name, await sealPayload(client, value)] as const,
  );
  return { fields: Object.fromEntries(await Promise.all(fields)) };
}

/** Runs a closed run again, under its own id and with the input and bindings that it had. */
@Injectable()
export class RunRetries {
  constructor(
    private readonly temporal: TemporalGateway,
    private readonly runs: TemporalRuns,
  ) {}

  /**
   * Gives the retry of this execution, whoever started it. It gives undefined if there is none and can be none:
   * the execution is open, was cancelled, or is not the run's latest. The caller looks for a tombstone first.
   */
  async retry(runId: string, executionId: string): Promise<Run | undefined> {
    const described = await this.temporal.describeUndecoded(runId);
    const latest = await executionOf(this.temporal, described?.workflowExecutionInfo ?? {});
    const hasEnded = latest.status === 'completed' || latest.status === 'failed';
    if (latest.executionId === executionId && hasEnded && latest.memo.flow)
      await this.start(runId, executionId, (latest.memo.retry?.number ?? 0) + 1);
    const run = await this.runs.describe(runId);
    return run?.memo.retry?.of === executionId ? run : undefined;
  }

  /** The SDK's own start call does not take a request id. */
  private async start(workflowId: string, executionId: string, number: number): Promise<void> {
    const first = await this.temporal.startEvent(workflowId, executionId);
    const memo = retryMemo((await this.temporal.openMemo(first.memo)) ?? {}, { number, of: executionId });
    await this.temporal.call(async (client) => {
      const repeated = (await openPayload(client, first.input?.payloads?.[0])) as Retried;
      const input: Retried = { ...repeated, retry_of: executionId };
      await client.workflowService
        .startWorkflowExecution({
          namespace: this.temporal.namespace,
          identity: client.options.identity,
          workflowId,
          // Temporal starts one execution for one request id, even if that has closed by the second call.
          requestId: executionId,
          workflowIdReusePolicy: WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE,
          taskQueue: { name: TASK_QUEUES.orchestration },
          workflowType: first.workflowType,
          workflowExecutionTimeout: first.workflowExecutionTimeout,
          priority: first.priority,
          header: first.header,
          searchAttributes: first.searchAttributes,
          input: { payloads: [await sealPayload(client, input)] },
          memo: await sealMemo(client, memo),
        })
        .catch(ignoring((error) => hasStatus(error, 'alreadyExists')));
    });
  }
}
