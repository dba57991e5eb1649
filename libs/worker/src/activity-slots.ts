import { addAbortListener } from 'node:events';
import type { ActivitySlotInfo, CustomSlotSupplier, SlotPermit } from '@temporalio/worker';

/** An activity without a slot still costs a socket and its heartbeats, so their number has a bound too. */
const LENDERS_PER_SLOT = 20;

/** One attempt's place among the activities that a worker runs at once. */
export interface ActivitySlot {
  /** Lets the worker take another task while this one only waits. */
  lend(): void;
  /** Waits for a slot again. Does nothing if none was lent. */
  reclaim(): Promise<void>;
}

export interface HeldSlot extends ActivitySlot, Disposable {}

/** A counter whose waiters are served in order. */
class Semaphore {
  private readonly waiters = new Set<() => void>();

  constructor(private free: number) {}

  tryTake(): boolean {
    if (this.free <= 0) return false;
    this.free--;
    return true;
  }

  async take(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.tryTake()) return;
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const waiter = () => resolve(undefined);
    this.waiters.add(waiter);
    using stack = new DisposableStack();
    stack.use(
      addAbortListener(signal, () => {
        if (this.waiters.delete(waiter)) reject(signal.reason);
      }),
    );
    await promise;
  }

  /** Takes one that is not free. The next that is given back pays for it. */
  overdraw(): void {
    this.free--;
  }

  give(): void {
    const [next] = this.waiters;
    if (this.free < 0 || !next) this.free++;
    else if (this.waiters.delete(next)) next();
  }
}

/**
 * A worker's slots, of which an activity that waits for a silent server holds none. Polls and work are
 * counted apart: an idle poll keeps its permit for a minute, and would otherwise keep a lender from its slot.
 */
export class ActivitySlots implements CustomSlotSupplier<ActivitySlotInfo> {
  readonly type = 'custom';
  private readonly permits: Semaphore;
  private readonly working: Semaphore;
  private lenders = 0;

  constructor(private readonly count: number) {
    this.permits = new Semaphore(count);
    this.working = new Semaphore(count);
  }

  get lent(): number {
    return this.lenders;
  }

  async reserveSlot(_context: unknown, signal: AbortSignal): Promise<SlotPermit> {
    await this.permits.take(signal);
    return {};
  }

  tryReserveSlot(): SlotPermit | null {
    return this.permits.tryTake() ? {} : null;
  }

  markSlotUsed(): void {
    // A task begins its work in `hold`, which knows its signal.
  }

  releaseSlot(): void {
    this.permits.give();
  }

  /** Waits until a task that has arrived may work. That takes time only while a lender has its slot back. */
  async hold(signal: AbortSignal): Promise<HeldSlot> {
    await this.working.take(signal);
    let state: 'working' | 'lent' | 'returning' | 'ended' = 'working';
    let returned = Promise.resolve();
    const endLoan = () => {
      this.lenders--;
      this.permits.overdraw();
    };
    return {
      lend: () => {
        if (state !== 'working' || this.lenders >= this.count * LENDERS_PER_SLOT) return;
        state = 'lent';
        this.lenders++;
        this.working.give();
        this.permits.give();
      },
      reclaim: () => {
        if (state !== 'lent') return returned;
        state = 'returning';
        endLoan();
        return (returned = this.working.take(signal).then(() => {
          if (state === 'ended') this.working.give();
          else state = 'working';
        }));
      },
      [Symbol.dispose]: () => {
        if (state === 'working') this.working.give();
        if (state === 'lent') endLoan();
        state = 'ended';
      },
    };
  }
}
