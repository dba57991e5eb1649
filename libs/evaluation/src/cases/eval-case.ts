import { admitRequestForms, checked, type FlowRunRequest, MediaResult } from '@cis/contracts';
import {
  CONVERSATION_MEMORY_MODES,
  DEFAULT_OUTPUT_LANGUAGE,
  explicitMediaResults,
  isRecord,
  type PromptFeatures,
} from '@cis/contracts/core';
import { z } from 'zod';
import { at, parsed, refuse } from '../input';
import { type Labels, labelsSchema } from './labels';

export const EVAL_CASE_V1 = 'cis.eval-case.v1';

/** The set of the shipped days, and of every case from a file of one's own. */
export const DAYS_SET = 'days';

export const DEFAULT_FEATURES: PromptFeatures = { monitored_age_band: true, conversation_memory_mode: 'off' };

export interface CaseInput {
  request: FlowRunRequest;
  media_processed: MediaResult[];
  features: PromptFeatures;
}

export interface EvalCase {
  id: string;
  /** Sets are scored apart. */
  set: string;
  language: string;
  input: CaseInput;
  /** The same day without the lines that give the model an order. */
  control?: CaseInput;
  labels?: Labels;
  /** The days of a series run in order, each with the reports of those before it. `day` counts from 1. */
  series?: { id: string; day: number };
  /** The two days of a pair have this in common. */
  pair?: string;
}

export const caseId = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._-]{0,99}$/, 'must be up to 100 of a-z, 0-9, dot, dash and underscore');

const jsonCase = z.strictObject({
  format: z.literal(EVAL_CASE_V1),
  id: caseId,
  request: z.record(z.string(), z.unknown()),
  media_results: z.array(z.unknown()).nullish(),
  features: z
    .strictObject({
      monitored_age_band: z.boolean(),
      conversation_memory_mode: z.enum(CONVERSATION_MEMORY_MODES),
    })
    .nullish(),
  labels: labelsSchema.nullish(),
});

function checkEvidence({ expect }: Labels, { payload }: FlowRunRequest): void {
  for (const [index, { evidence }] of expect.entries()) {
    const missing = evidence.findIndex(
      ({ chat_id, message_id }) =>
        !payload.conversations?.some(
          ({ chat, messages }) => chat.id === chat_id && messages.some(({ id }) => id === message_id),
        ),
    );
    if (missing >= 0) refuse(`labels.expect.${index}.evidence.${missing}: names no message of the request`);
  }
}

export function readJsonCase(value: unknown): EvalCase {
  const { id, request: received, media_results, features, labels } = parsed(jsonCase, value);
  // The evaluator's verdict is not scored, and outside its envelope the policy would be refused.
  if (isRecord(received.settings)) delete received.settings.content_trust_policy;
  const request = at('request', () => admitRequestForms(received).readable());
  const media_processed = at('media_results', () =>
    explicitMediaResults(
      request,
      (media_results ?? []).map((result, index) => at(String(index), () => checked(MediaResult, result))),
    ),
  );
  if (labels) checkEvidence(labels, request);
  return {
    id,
    set: DAYS_SET,
    language: new Intl.Locale(request.settings?.output_language ?? DEFAULT_OUTPUT_LANGUAGE).language,
    input: { request, media_processed, features: features ?? DEFAULT_FEATURES },
    labels: labels ?? undefined,
  };
}
