import { CisError, type FlowRunRequest, type PromptFeatures } from '@cis/contracts/core';
import { OpenRouterSettings, worstCaseGenerateMs } from '@cis/model-gateway';
import type { PrivacyProfile } from '@cis/privacy';
import { type MediaInput, promptBytes } from '@cis/reports';
import type { SettingsReader } from '@cis/runtime';
import { ContentTrustSettings } from './content-trust.settings';
import { ReportSettings } from './report.settings';

/** All that decides a prompt, apart from the worker's privacy profile. */
export interface PromptInput {
  request: FlowRunRequest;
  media_processed: MediaInput;
  features: PromptFeatures;
}

export function withinPromptBudget(bytes: number, { REPORT_PROMPT_MAX_BYTES }: ReportSettings): number {
  if (bytes <= REPORT_PROMPT_MAX_BYTES) return bytes;
  const rule = `must give a prompt of at most ${REPORT_PROMPT_MAX_BYTES} bytes, not ${bytes}`;
  throw new CisError('report_prompt_budget_exceeded', { details: [{ path: 'payload', rule }] });
}

/** The gate that a run applies, without a model. Gives the prompt's size in bytes. */
export function assertPromptBudget(
  { request, media_processed, features }: PromptInput,
  settings: ReportSettings,
  profile: PrivacyProfile,
): number {
  return withinPromptBudget(promptBytes(request, media_processed, features, profile), settings);
}

/** The longest that a run's model calls can take. The shadow runs beside the others, and adds only its grace. */
export function worstCaseRunMs(read: SettingsReader): number {
  const reports = read(ReportSettings);
  const hasShadow = (reports.REPORT_SHADOW_MODEL ?? reports.REPORT_RECIPE_SHADOW_MODELS) !== undefined;
  return (
    worstCaseGenerateMs(read(OpenRouterSettings)) +
    read(ContentTrustSettings).timeBudgetMs +
    (hasShadow ? reports.REPORT_SHADOW_GRACE_SECONDS * 1000 : 0)
  );
}
