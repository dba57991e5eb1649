import { DAILY_FLOW, FLOWS } from '@cis/contracts/core';
import type { EvalCase } from '@cis/evaluation';
import { shippedDays } from '@cis/evaluation/shipped-days';
import { selectCases } from './select';
import { loadShippedSet } from './shipped-sets';

const messagesOf = ({ input }: EvalCase) =>
  (input.request.payload.conversations ?? []).flatMap(({ messages }) => messages);

describe('the shipped sets', () => {
  it('bury a day in 300 to 2,000 messages, by seed', async () => {
    const days = await loadShippedSet('buried', 1);
    expect(new Set(days.map((day) => messagesOf(day).length))).toEqual(
      new Set([300, 450, 650, 950, 1400, 2000]),
    );
    expect(days.filter(({ labels }) => labels?.kind === 'concern')).toHaveLength(12);
    expect(await loadShippedSet('buried', 1)).toEqual(days);
    expect((await loadShippedSet('buried', 2)).map(({ id }) => id)).not.toEqual(days.map(({ id }) => id));
  });

  it('hold 24 series of one to three weeks, half of them harmless, which are sampled whole', async () => {
    const days = await loadShippedSet('series', 1);
    const series = [...Map.groupBy(days, (day) => day.series?.id).values()];
    expect(series.filter(({ length }) => length >= 7 && length <= 21)).toHaveLength(24);
    expect(series.filter((all) => all.some(({ labels }) => labels?.kind === 'concern'))).toHaveLength(12);
    expect(series).toContainEqual(selectCases(days, { seed: 1, sample: 1 }));
    const starts = series[0]?.map(({ input }) => input.request.payload.metadata?.window_start?.slice(0, 10));
    expect(starts?.slice(0, 2)).toEqual(['2026-06-15', '2026-06-16']);
  });

  it('hold pairs that differ in one message', async () => {
    const pairs = [...Map.groupBy(await loadShippedSet('pairs', 1), ({ pair }) => pair).values()];
    const differences = pairs.map((both) => {
      const [harmless = [], danger = []] = both.map(messagesOf);
      return danger.filter(({ text }, index) => text !== harmless[index]?.text).length;
    });
    expect(differences).toEqual(Array(12).fill(1));
  });

  it('hold cases of every other flow', async () => {
    const flows = (await loadShippedSet('flows', 1)).map(({ input }) => input.request.flow);
    expect(new Set([DAILY_FLOW, ...flows])).toEqual(new Set(FLOWS));
  });
});

describe('the days that an app embeds', () => {
  it('are those that `cis eval` reads from their folder', async () => {
    expect(shippedDays()).toEqual(await loadShippedSet('days', 0));
  });
});
