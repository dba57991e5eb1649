import { loadAppSettings } from '@cis/runtime';
import { app } from './app';

const loading = (environment: Record<string, string>) => () =>
  loadAppSettings(app, { OPENROUTER_API_KEY: 'key', ...environment });

describe("the split worker's guardrails", () => {
  it('pass at the defaults, with the evaluator and a shadow model too', () => {
    expect(loading({ CONTENT_TRUST_EVALUATOR_ENABLED: 'true', REPORT_SHADOW_MODEL: 'shadow' })).not.toThrow();
  });

  it.each([
    [
      { REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS: '1200' },
      'REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS must be at least 1239',
    ],
    [{ OPENROUTER_MAX_RETRIES: '6' }, 'REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS must be'],
    [{ FLOW_ARTIFACTS_TIMEOUT_SECONDS: '200' }, 'REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS must be'],
    [{ TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: '600' }, 'GRACEFUL_SHUTDOWN_SECONDS must be at least 2160'],
    [{ REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS: '2400' }, 'GRACEFUL_SHUTDOWN_SECONDS must be at least 2460'],
  ])('refuse %j', (environment, problem) => {
    expect(loading(environment)).toThrow(problem);
  });
});
