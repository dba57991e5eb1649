import { type Disposition, KafkaPublisher, MessageTooLargeError } from '@cis/kafka';
import { errorFields, type Logger } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import type { Fate, Outgoing } from './fate';

/** The one place that publishes, and that lets a record be committed: only after its answer is in Kafka. */
@Injectable()
export class Outbox {
  constructor(private readonly publisher: KafkaPublisher) {}

  async settle(fate: Fate, logger: Logger): Promise<Disposition> {
    if (fate.kind === 'leave_uncommitted') return fate.handOverAgain ? 'retry' : 'release';
    if (fate.kind === 'drop') return 'commit';
    if (fate.kind === 'dead_letter') await this.publish(fate.letter);
    if (fate.answer) await this.publish(fate.answer);

    // Diagnostics are best effort: losing one must not publish the report a second time.
    const sent = await Promise.allSettled(
      (fate.diagnostics ?? []).map((diagnostic) => this.publish(diagnostic)),
    );
    const lost = sent.filter((attempt) => attempt.status === 'rejected');
    if (lost[0]) logger.warn('flow_diagnostics_lost', { count: lost.length, ...errorFields(lost[0].reason) });
    return 'commit';
  }

  private async publish({ topic, key, forms }: Outgoing): Promise<void> {
    let refusal: unknown;
    for await (const form of forms) {
      try {
        await this.publisher.publish({ topic, key, value: JSON.stringify(form) });
        return;
      } catch (error) {
        if (!(error instanceof MessageTooLargeError)) throw error;
        refusal = error;
      }
    }
    throw refusal;
  }
}
