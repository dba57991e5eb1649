import { sumUsage } from '@cis/contracts/core';
import { Metrics } from '@cis/runtime';
import { ProviderMetrics } from './provider-metrics';

async function seriesAfter(calls: { model: string; outcome: string }[], name: string) {
  const metrics = new Metrics();
  const provider = ProviderMetrics.of(metrics);
  for (const { model, outcome } of calls) {
    provider.callBegan();
    provider.callEnded({ step: 'report', model }, outcome, 1, { ...sumUsage([]), cost: 1 });
  }
  const metric = await metrics.registry.getSingleMetric(name)?.get();
  return metric?.values.filter(({ value }) => value > 0);
}

describe('ProviderMetrics', () => {
  it.each([
    ['ok', 'ok'],
    ['aborted', 'aborted'],
    ['provider_402', 'misconfigured'],
    ['provider_429', 'unavailable'],
    ['provider_not_configured', 'failed'],
    ['model_output_invalid', 'failed'],
    ['internal_error', 'failed'],
  ])('counts %s as %s', async (outcome, result) => {
    const series = await seriesAfter([{ model: 'a', outcome }], 'cis_model_calls_total');
    expect(series).toEqual([{ labels: { result }, value: 1 }]);
  });

  it('names the first 32 models, and adds the rest up', async () => {
    const calls = Array.from({ length: 80 }, (_, index) => ({ model: `m${index % 40}`, outcome: 'ok' }));
    const series = await seriesAfter(calls, 'cis_model_cost_total');
    expect(series?.slice(31)).toMatchObject([
      { labels: { model: 'm31' }, value: 2 },
      { labels: { model: 'other' }, value: 16 },
    ]);
  });
});
