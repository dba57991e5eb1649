import { setImmediate as tick } from 'node:timers/promises';
import { ActivitySlots } from './activity-slots';

const { signal } = new AbortController();

async function isSettled(promise: Promise<unknown>): Promise<boolean> {
  return Promise.race([promise.then(() => true), tick(false)]);
}

async function beginTask(slots: ActivitySlots, until = signal) {
  await slots.reserveSlot({}, signal);
  const slot = await slots.hold(until);
  const end = () => {
    slot[Symbol.dispose]();
    slots.releaseSlot();
  };
  return { ...slot, end };
}

describe("a worker's slots", () => {
  it('let it poll again once a task lends its own', async () => {
    const slots = new ActivitySlots(1);
    const first = await beginTask(slots);
    const second = beginTask(slots);
    expect(await isSettled(second)).toBe(false);

    first.lend();

    expect(await isSettled(second)).toBe(true);
  });

  it('go back to a lender before any new task, and never to two at once', async () => {
    const slots = new ActivitySlots(1);
    const lender = await beginTask(slots);
    lender.lend();
    const borrower = await beginTask(slots);
    const [next, back] = [beginTask(slots), lender.reclaim()];
    expect(await isSettled(back)).toBe(false);

    borrower.end();
    expect([await isSettled(back), await isSettled(next)]).toEqual([true, false]);
    lender.end();
    expect(await isSettled(next)).toBe(true);
  });

  it('go back to a lender at once while a poll is idle', async () => {
    const slots = new ActivitySlots(1);
    const lender = await beginTask(slots);
    lender.lend();
    await slots.reserveSlot({}, signal);

    expect(await isSettled(lender.reclaim())).toBe(true);
    expect(await isSettled(slots.hold(signal))).toBe(false);
  });

  it('are lent twenty times each, and no more', async () => {
    const slots = new ActivitySlots(1);
    for (let task = 0; task <= 20; task++) (await beginTask(slots)).lend();

    expect([slots.lent, slots.tryReserveSlot()]).toEqual([20, null]);
  });

  it('keep their number when a lender ends, or is cancelled on its way back', async () => {
    const slots = new ActivitySlots(1);
    const cancel = new AbortController();
    const ended = await beginTask(slots);
    ended.lend();
    const cancelled = await beginTask(slots, cancel.signal);
    cancelled.lend();
    const borrower = await beginTask(slots);
    const back = cancelled.reclaim();
    cancel.abort(new Error('cancelled'));
    await expect(back).rejects.toThrow('cancelled');
    for (const task of [ended, cancelled, borrower]) task.end();

    expect([await isSettled(beginTask(slots)), slots.tryReserveSlot(), slots.lent]).toEqual([true, null, 0]);
  });
});
