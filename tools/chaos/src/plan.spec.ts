import { makePlan } from './plan';
import { appOf, WORKERS } from './topology';

describe('a plan', () => {
  const options = { seed: 1, requests: 10_000, faults: 17 };
  const { requests, faults } = makePlan(options);

  it('follows from its seed', () => {
    expect(makePlan(options)).toEqual({ requests, faults });
    expect(makePlan({ ...options, seed: 2 })).not.toEqual({ requests, faults });
  });

  it.each([1, 2, 3, 4, 5])('has every kind of request in version %i', (version) => {
    expect(requests.filter((request) => request.version === version)).toEqual(
      expect.arrayContaining(
        [
          ...['image', 'audio', 'video', 'document'].map((media) => ({ media })),
          { isNoisy: true },
          { isSplit: true },
          { byReference: true },
          { byReference: false },
          { copies: [expect.anything(), expect.anything()] },
          { cancelAfterMs: expect.any(Number) as number },
        ].map((kind) => expect.objectContaining(kind) as unknown),
      ),
    );
  });

  it('has every type of fault among its first seventeen', () => {
    const types = faults.map(
      ({ kind, target }) => `${kind} ${WORKERS.includes(target) ? 'worker' : appOf(target)}`,
    );
    expect(new Set(types).size).toBe(17);
  });

  it('has outages of minutes, refusals and days over the budget in a long run', () => {
    const long = makePlan({ seed: 1, requests: 5000, faults: 100 });
    const lasting = long.faults.filter(({ durationMs }) => durationMs >= 60_000).map(({ kind }) => kind);
    expect(lasting.toSorted()).toEqual(['empty_wallet', 'empty_wallet', 'outage', 'outage']);
    expect(new Set(long.requests.map(({ refused }) => refused))).toEqual(
      new Set([undefined, 'chat', 'picture']),
    );
    expect(long.requests.some(({ isOverBudget, refused }) => isOverBudget && refused === 'chat')).toBe(true);
  });

  it('sends each poison record once, and does not cancel it', () => {
    const poisoned = requests.filter(({ poison }) => poison);
    expect(new Set(poisoned.map(({ poison }) => poison))).toEqual(new Set(['throw', 'kill']));
    expect(poisoned.filter(({ copies, cancelAfterMs }) => copies.length > 1 || cancelAfterMs)).toEqual([]);
  });

  it('places every fault before a request, even with more faults than requests', () => {
    const places = makePlan({ seed: 1, requests: 2, faults: 30 }).faults.map(
      ({ beforeRequest }) => beforeRequest,
    );
    expect([places.length, new Set(places)]).toEqual([30, new Set([0, 1])]);
  });
});
