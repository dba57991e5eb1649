import { createHash } from 'node:crypto';
import type { EventLog } from '@cis/runtime/core';
import { MAX_DEFECTS_IN_A_ROW } from '../kafka.settings';
import type { StreakNotes } from './commit-notes';

/** One sender's defects count this much less, where nothing shows that the others are served. */
const LONE_SENDER_FACTOR = 20;
const DIGEST_CHARACTERS = 8;

const digestOf = (sender: string) =>
  createHash('sha256').update(sender).digest('hex').slice(0, DIGEST_CHARACTERS);

/**
 * Tells a bad release from bad records, by the defects that this member has met since its last success. Each
 * sender counts once, so that one of them cannot stop the others. The streak is committed with every partition,
 * and so outlives the process.
 */
export class DefectStreak {
  private readonly senders = new Set<string>();
  private unexplained = 0;
  /** Two are enough to hold one that differs from any given sender. */
  private readonly served = new Set<string>();

  constructor(
    private readonly limit: number,
    private readonly logger: EventLog,
  ) {}

  get halted(): boolean {
    return this.senders.size > this.limit || this.unexplained > this.limit * LONE_SENDER_FACTOR;
  }

  get notes(): StreakNotes {
    return { senders: [...this.senders].slice(0, MAX_DEFECTS_IN_A_ROW + 1), unexplained: this.unexplained };
  }

  /** Takes in what a partition's last owner had met. */
  merge({ senders, unexplained }: StreakNotes): void {
    this.change(() => {
      for (const sender of senders) this.senders.add(sender);
      this.unexplained = Math.max(this.unexplained, unexplained);
    });
  }

  /** Tells whether the record may be set aside. */
  addDefect(sender: string): boolean {
    if (this.halted) return false;
    return !this.change(() => {
      this.senders.add(digestOf(sender));
      if ([...this.served].every((other) => other === sender)) this.unexplained += 1;
    });
  }

  /** A defect shows at once and a success takes its time, so a record that was in flight can still end a halt. */
  addSuccess(sender: string): void {
    if (this.served.size < 2) this.served.add(sender);
    this.change(() => {
      this.senders.clear();
      this.unexplained = 0;
    });
  }

  /** Returns whether the member is halted afterwards. */
  private change(apply: () => void): boolean {
    const wasHalted = this.halted;
    apply();
    const { halted, senders, unexplained } = this;
    if (halted && !wasHalted)
      this.logger.error('kafka_consumer_halted', { senders: senders.size, unexplained });
    if (wasHalted && !halted) this.logger.info('kafka_consumer_resumed');
    return halted;
  }
}
