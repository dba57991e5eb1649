import { aRequest } from '@cis/contracts/testing';
import { loadSettings, PrivacySettings, settingsFrom } from '@cis/runtime';
import { assertPromptBudget, worstCaseRunMs } from './budgets';
import { ReportSettings } from './report.settings';

describe('assertPromptBudget', () => {
  const features = { monitored_age_band: false, conversation_memory_mode: 'off' } as const;
  const gate = (maxBytes: number) =>
    assertPromptBudget(
      { request: aRequest(), media_processed: [], features },
      settingsFrom(ReportSettings, { REPORT_PROMPT_MAX_BYTES: String(maxBytes) }),
      settingsFrom(PrivacySettings, {}).profile,
    );

  it('lets a prompt of exactly the budget through, and no larger one', () => {
    const bytes = gate(1_000_000);
    expect(gate(bytes)).toBe(bytes);
    expect(() => gate(bytes - 1)).toThrow('report_prompt_budget_exceeded');
  });
});

describe('worstCaseRunMs', () => {
  it.each([
    [{}, 840],
    [{ CONTENT_TRUST_EVALUATOR_ENABLED: 'true' }, 900],
    [{ REPORT_RECIPE_SHADOW_MODELS: 'inter-week-report-text-only=other' }, 845],
    [{ OPENROUTER_MAX_RETRIES: '0', REPORT_SHADOW_MODEL: 'other' }, 245],
  ])('under %j is %d seconds', (environment, seconds) => {
    expect(worstCaseRunMs(loadSettings([], environment))).toBe(seconds * 1000);
  });
});
