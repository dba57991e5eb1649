import { UNSIGNED_INPUT_PREFIX } from '@cis/artifact-store';
import { brokerRunId } from '@cis/canonicalization';
import { DeadLetter, parseOutline } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { inlineOriginal } from '../dlq/letters';
import { type Kafka, messageIn, type ScanOptions } from '../servers/kafka';

/** Collects what points to a tenant's data: the ids of its runs, and the keys of its unsigned inputs. */
export class Traces {
  readonly runIds = new Set<string>();
  readonly inputKeys = new Set<string>();

  constructor(
    readonly tenant: string,
    private readonly runIdNamespace: string,
  ) {}

  /** Only such an input lies outside its run's prefixes. */
  addInput(key: unknown): void {
    if (typeof key === 'string' && key.startsWith(UNSIGNED_INPUT_PREFIX)) this.inputKeys.add(key);
  }

  /** Temporal knows nothing of a request that still waits in its topic, was refused, or was only previewed. */
  async searchTopics(kafka: Kafka, options: ScanOptions): Promise<void> {
    const { flowRunTopics, CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC: dlq } = kafka.topics;
    for (const topic of flowRunTopics.filter((name) => kafka.has(name)))
      await kafka.scan(topic, ({ value }) => this.addRecord(value), options);
    await kafka.scan(
      dlq,
      (record) => {
        const letter = messageIn(DeadLetter, record);
        if (letter) this.addLetter(letter, record.key?.toString());
      },
      { seconds: options.seconds },
    );
  }

  addRecord(value: Buffer | null | undefined): void {
    const envelope = value && parseOutline(value);
    if (this.addRun(envelope)) this.addInput(memberAt(envelope, 'payload_ref', 'object_key'));
  }

  addLetter(letter: DeadLetter, requestId: string | undefined): void {
    const { original_ref: ref } = letter;
    this.addRecord(inlineOriginal(letter));
    if (!ref || this.addRun(ref) || requestId === undefined) return;
    // An unsigned reference names no tenant, but its key holds the run id.
    const runId = brokerRunId(this.tenant, requestId, this.runIdNamespace);
    if (ref.object_key.includes(`/${runId}/`)) this.runIds.add(runId);
  }

  private addRun(address: unknown): boolean {
    const [tenant, request] = [memberAt(address, 'tenant_id'), memberAt(address, 'request_id')];
    if (typeof tenant !== 'string' || tenant.trim() !== this.tenant || typeof request !== 'string')
      return false;
    this.runIds.add(brokerRunId(tenant, request, this.runIdNamespace));
    return true;
  }
}
