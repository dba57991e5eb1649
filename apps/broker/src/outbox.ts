import { isErrorCode, memberAt } from '@cis/contracts/core';
import { type Disposition, KafkaPublisher, MessageTooLargeError } from '@cis/kafka';
import { errorFields, type Logger } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import type { Fate, Outgoing } from './fate';

export function dispositionOf(fate: Fate): Disposition {
  if (fate.kind !== 'leave_uncommitted') return 'commit';
  return fate.handOverAgain ? 'retry' : 'release';
}

/** The one place that publishes, and that lets a record be committed: only after its answer is in Kafka. */
@Injectable()
export class Outbox {
  constructor(private readonly publisher: KafkaPublisher) {}

  /** Gives the fate as it turned out: the last resort for a report that fits no record is a failure. */
  async settle(fate: Fate, logger: Logger): Promise<Fate> {
    if (fate.kind === 'leave_uncommitted' || fate.kind === 'drop') return fate;
    if (fate.kind === 'dead_letter') await this.publish(fate.letter);
    const answer = fate.answer && (await this.publish(fate.answer));

    const fellBack =
      fate.kind === 'publish' && memberAt(answer, 'status') === 'failed' && !isErrorCode(fate.outcome);
    const diagnostics = [fate.diagnostics, fellBack ? fate.lastResortDiagnostics : []].flatMap(
      (each) => each ?? [],
    );

    // Diagnostics are best effort: losing one must not publish the report a second time.
    const sent = await Promise.allSettled(diagnostics.map((diagnostic) => this.publish(diagnostic)));
    const lost = sent.filter((attempt) => attempt.status === 'rejected');
    if (lost[0]) logger.warn('flow_diagnostics_lost', { count: lost.length, ...errorFields(lost[0].reason) });
    return fellBack ? { ...fate, outcome: 'kafka_message_too_large' } : fate;
  }

  private async publish({ topic, key, forms }: Outgoing): Promise<object> {
    let refusal: unknown;
    for await (const form of forms) {
      try {
        await this.publisher.publish({ topic, key, value: JSON.stringify(form) });
        return form;
      } catch (error) {
        if (!(error instanceof MessageTooLargeError)) throw error;
        refusal = error;
      }
    }
    throw refusal;
  }
}
