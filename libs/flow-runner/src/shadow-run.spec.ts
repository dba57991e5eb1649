import { ShadowRun } from './shadow-run';

describe('ShadowRun', () => {
  it('ends its call when the run that started it fails', async () => {
    const signals: AbortSignal[] = [];
    const neverAnswer = (signal: AbortSignal) => new Promise<never>(() => signals.push(signal));
    async function failingRun() {
      using shadow = new ShadowRun('shadow', neverAnswer, new AbortController().signal);
      await Promise.reject(new Error('primary failed'));
      return await shadow.settleWithin(60_000);
    }

    await expect(failingRun()).rejects.toThrow('primary failed');
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  });
});
