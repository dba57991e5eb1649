import { settingsFrom } from '@cis/runtime';
import { ReportSettings } from './report.settings';

describe('ReportSettings', () => {
  it('lets a recipe have its own models', () => {
    const settings = settingsFrom(ReportSettings, {
      REPORT_MODEL: 'vendor/usual',
      REPORT_RECIPE_MODELS: 'inter-week-report-text-only = vendor/large:exact, ',
      REPORT_RECIPE_SHADOW_MODELS: 'inter-week-report-all-media=vendor/next',
    });
    expect(settings.modelsFor('inter-week-report-text-only')).toEqual({ primary: 'vendor/large:exact' });
    expect(settings.modelsFor('inter-week-report-all-media')).toEqual({
      primary: 'vendor/usual',
      shadow: 'vendor/next',
    });
  });

  it.each([
    'vendor/model',
    'inter-week-report=vendor/model',
    'inter-week-report-text-only=',
    'inter-week-report-text-only=a,inter-week-report-text-only=b',
  ])('refuses %s as models by recipe', (REPORT_RECIPE_MODELS) => {
    expect(() => settingsFrom(ReportSettings, { REPORT_RECIPE_MODELS })).toThrow(
      'REPORT_RECIPE_MODELS must be recipe=model',
    );
  });
});
