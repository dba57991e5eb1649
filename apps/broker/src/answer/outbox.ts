import { CisError } from '@cis/contracts/core';
import { type Disposition, KafkaPublisher, MessageTooLargeError } from '@cis/kafka';
import { errorFields } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import type { ParsedRecord } from '../intake/parsed-record';
import { DeadLetters } from './dead-letters';
import type { Fate, LargeAnswer, Message } from './fate';
import { Overflow } from './overflow';

export interface Settlement {
  disposition: Disposition;
  /** This is the fate's own outcome, unless its answer was too large and a failure went out instead. */
  outcome: string;
}

/** Only this class publishes, and it lets a record be committed only after the record's answer is in Kafka. */
@Injectable()
export class Outbox {
  constructor(
    private readonly publisher: KafkaPublisher,
    private readonly overflow: Overflow,
    private readonly deadLetters: DeadLetters,
  ) {}

  async settle(record: ParsedRecord, fate: Fate): Promise<Settlement> {
    const { outcome } = fate;
    if (fate.kind === 'leave_uncommitted')
      return { disposition: fate.handOverAgain ? 'retry' : 'release', outcome };
    if (fate.kind === 'drop') return { disposition: 'commit', outcome };
    if (fate.kind === 'dead_letter') await this.publishDeadLetter(record, fate.error);

    const { answer, diagnostics = [] } = fate;
    if (answer && 'inline' in answer) {
      if (!(await this.tryPublishLarge(answer))) return this.settleTooLarge(answer, diagnostics);
    } else if (answer) {
      await this.publish(answer);
    }
    await this.publishDiagnostics(record, diagnostics);
    return { disposition: 'commit', outcome };
  }

  /** The original is uploaded only if Kafka does not take it, since each copy is one more place that holds a chat. */
  private async publishDeadLetter(record: ParsedRecord, error: CisError): Promise<void> {
    const inline = this.deadLetters.withOriginal(record, error);
    if (inline && (await this.tryPublish(inline))) return;
    const original = await this.overflow.storeOriginal(record);
    await this.publish(this.deadLetters.letter(record, error, original));
  }

  /** Past the inline limit a reference comes first, but whatever Kafka takes is better than no report. */
  private async tryPublishLarge(answer: LargeAnswer): Promise<boolean> {
    const withinLimit = this.overflow.isWithinInlineLimit(answer.inline);
    if (withinLimit && (await this.tryPublish(answer.inline))) return true;
    const ref = await this.overflow.storeAnswer(answer.record, answer.stored);
    if (ref && (await this.tryPublish(answer.byReference(ref)))) return true;
    return !withinLimit && !answer.inlineLimitBinds && this.tryPublish(answer.inline);
  }

  private async settleTooLarge(
    { record, tooLarge }: LargeAnswer,
    diagnostics: Message[],
  ): Promise<Settlement> {
    record.logger.error('kafka_message_too_large');
    const error = new CisError('kafka_message_too_large');
    const failure = tooLarge(error);
    await this.publish(failure.answer);
    await this.publishDiagnostics(record, [...diagnostics, ...(failure.diagnostics ?? [])]);
    return { disposition: 'commit', outcome: error.code };
  }

  /** A lost diagnostic is only logged, because trying the record again would publish its answer twice. */
  private async publishDiagnostics({ logger }: ParsedRecord, diagnostics: Message[]): Promise<void> {
    const sent = await Promise.allSettled(diagnostics.map((diagnostic) => this.publish(diagnostic)));
    const lost = sent.filter((attempt) => attempt.status === 'rejected');
    if (lost[0]) logger.warn('flow_diagnostics_lost', { count: lost.length, ...errorFields(lost[0].reason) });
  }

  /** Returns false if the message is too large. A topic may have a lower limit than ours, so Kafka has to be asked. */
  private async tryPublish(message: Message): Promise<boolean> {
    try {
      await this.publish(message);
      return true;
    } catch (error) {
      if (error instanceof MessageTooLargeError) return false;
      throw error;
    }
  }

  private async publish({ topic, key, value }: Message): Promise<void> {
    await this.publisher.publish({ topic, key, value: JSON.stringify(value) });
  }
}
