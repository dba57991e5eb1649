import { brokerRunId } from '@cis/canonicalization';
import { FLOW_RETRIES_V1, type RetryOrder } from '@cis/contracts';
import { TRIAGE_FLOW, URGENT_HEADER } from '@cis/contracts/core';
import { type FoundRun, isRetryable, RunIdentitySettings } from '@cis/launcher';
import { settingsFrom } from '@cis/runtime';
import { Kafka } from '../servers/kafka';
import type { RunServices } from '../servers/run-services';
import type { FoundSettings } from '../settings/find-settings';

export const SKIP_REASONS = {
  running: 'it is still running',
  canceled: 'it was cancelled',
  has_report: "it has a model's report that may be delivered",
  outdated: 'it has changed in the meantime',
} as const;
type SkipReason = keyof typeof SKIP_REASONS;

export const DELIVERIES = {
  topic: 'CP gets the result on its topic',
  resend: 'it began before an upgrade, so CP gets the result by sending its request again',
  http: 'its caller gets the result from GET /runs/<run id>',
} as const;

export type Retry = Pick<FoundRun, 'run_id' | 'tenant_id' | 'request_id'> &
  (
    | { outcome: 'skipped'; reason: SkipReason }
    | { outcome: 'ordered' | 'started' | 'would_retry'; delivery: keyof typeof DELIVERIES }
  );

function reasonAgainst(run: FoundRun): SkipReason | undefined {
  if (run.status === 'running') return 'running';
  if (isRetryable(run)) return undefined;
  return run.status === 'completed' ? 'has_report' : 'canceled';
}

/** Has the broker retry a run that came over Kafka, and itself retries one that came over HTTP. */
export class Retrier implements AsyncDisposable {
  private kafka: Kafka | undefined;

  constructor(
    private readonly found: FoundSettings,
    private readonly services: RunServices,
    private readonly dryRun: boolean,
  ) {}

  async retry(run: FoundRun): Promise<Retry> {
    const { run_id, tenant_id, request_id, execution } = run;
    const ids = { run_id, tenant_id, request_id };
    const reason = reasonAgainst(run);
    if (reason) return { ...ids, outcome: 'skipped', reason };
    const delivery = this.deliveryOf(run);
    if (this.dryRun) return { ...ids, outcome: 'would_retry', delivery };
    if (delivery !== 'http') {
      await this.order(run);
      return { ...ids, outcome: 'ordered', delivery };
    }
    // A listing does without the store while that is away, but a start may not.
    if (await this.services.store.isCanceled(run_id))
      return { ...ids, outcome: 'skipped', reason: 'canceled' };
    return (await this.services.retries.retry(run_id, execution.executionId))
      ? { ...ids, outcome: 'started', delivery }
      : { ...ids, outcome: 'skipped', reason: 'outdated' };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.kafka?.[Symbol.asyncDispose]();
  }

  private deliveryOf({ run_id, tenant_id, request_id, execution }: FoundRun): keyof typeof DELIVERIES {
    if (execution.memo.delivery) return 'topic';
    const { FLOW_RUN_ID_NAMESPACE: namespace } = settingsFrom(RunIdentitySettings, this.found.variables);
    return run_id === brokerRunId(tenant_id, request_id, namespace) ? 'resend' : 'http';
  }

  private async order({ run_id, flow, execution }: FoundRun): Promise<void> {
    const kafka = (this.kafka ??= await Kafka.connect(this.found));
    const order: RetryOrder = {
      contract_version: FLOW_RETRIES_V1,
      run_id,
      execution_id: execution.executionId,
    };
    await kafka.send(kafka.topics.flowRunTopics[0] ?? '', {
      key: run_id,
      value: JSON.stringify(order),
      headers: flow === TRIAGE_FLOW ? { [URGENT_HEADER]: 'true' } : {},
    });
  }
}
