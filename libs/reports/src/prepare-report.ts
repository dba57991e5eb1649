import { canonicalJson } from '@cis/canonicalization';
import type { FlowRunRequest, MediaResult, Notification, ReportOutput } from '@cis/contracts';
import {
  CisError,
  explicitMediaResults,
  type LegacyMediaResults,
  type PromptFeatures,
  type Violation,
} from '@cis/contracts/core';
import type { ConversationDocument } from './conversation/conversation-document';
import { type Reading, readRequest } from './conversation/envelope';
import type { Masking } from './conversation/untrusted-text';
import { FLOW_DEFINITIONS } from './flows';
import { HomeGuard } from './home/home-guard';
import { PlainTexts } from './home/plain-texts';
import { DraftEditor, type EditingRules } from './output/draft-editor';
import { outputLanguageOf, withCoverageNotice } from './output/phrases';
import { Quotations } from './output/quotations';
import type { ResponseSchema } from './output/response-schema';
import type { PartDraft } from './parts/part-draft';
import { instructionsOf, type ReportOptions } from './prompts/flow-prompt';

export type MediaInput = MediaResult[] | LegacyMediaResults;

export interface ModelPrompt {
  system: string;
  user: string;
  schema: ResponseSchema;
}

/** All of a report but the model call. A `draft` is an answer that is valid under the prompt's schema. */
export interface PreparedReport {
  step: string;
  promptVersion: string;
  documents: ConversationDocument[];
  reading: Reading;
  /** Stands in for an answer where no model gave one. */
  emptyDraft: unknown;
  /** Undefined when there is nothing to read. Then `noActivityOutput` is the report. */
  prompt: ModelPrompt | undefined;
  noActivityOutput: () => ReportOutput;
  /** Is defined if the draft's writer read of a danger at home. Its texts must then not be used as they are. */
  homeGuard: (draft: PartDraft) => HomeGuard | undefined;
  /** The citations that lead nowhere, the quotations and the phone numbers, for the corrective retry. */
  check: (draft: unknown) => Violation[];
  /** `others` are the notifications that the screen will add to it. */
  output: (draft: unknown, others?: readonly Notification[]) => ReportOutput;
  /** The same report with aliases for ids, as another model may read it. */
  aliasedOutput: (draft: unknown) => ReportOutput;
}

/** Takes any subset of the media results. What has none is shown as not analysed. */
export function prepareWithMedia(
  request: FlowRunRequest,
  mediaResults: readonly MediaResult[],
  features: PromptFeatures,
  masking: Masking,
  options: ReportOptions = {},
): PreparedReport {
  const flow = FLOW_DEFINITIONS[request.flow];
  const language = request.settings?.output_language;
  const { system, schema, promptVersion } = instructionsOf(request.flow, language, options);
  const reading = readRequest(request, mediaResults, features, masking);
  const { envelope, coverage } = reading;
  const { phrases } = outputLanguageOf(language);
  const retrospective = flow.retrospective ?? false;
  const hasHistory = envelope.background.prior_reports !== undefined || envelope.statistics !== undefined;
  const acknowledgements = flow.acknowledge?.(request, features);
  const quotations = new Quotations(envelope.chats);
  let plainTexts: PlainTexts | undefined;
  const plain = () => (plainTexts ??= new PlainTexts(request, reading));

  function edit(answer: unknown, naming: EditingRules['naming'], others: readonly Notification[] = []) {
    const draft = answer as PartDraft;
    const besideHomeConcern =
      reading.homeConcerns.length > 0 ||
      [...draft.notifications, ...others].some(({ concerns_home }) => concerns_home);
    const editor = new DraftEditor(reading, {
      phrases,
      naming,
      priorReportsSuffice: retrospective,
      ofModel: { quotations, plain, besideHomeConcern },
    });
    const parts = flow.edit(draft, editor);
    const lostItsWords = draft.summary.trim() !== '' && parts.summary === '';
    const summary = withCoverageNotice(
      lostItsWords ? plain().summary(parts.notifications) : parts.summary,
      coverage,
      phrases,
    );
    // The list names chats by their ids, which no model may read.
    const watch = naming === 'ids' && { watch: editor.watch(draft.watch) };
    return {
      output: { status: 'ok' as const, ...parts, summary, coverage, ...watch },
      violations: editor.violations,
    };
  }

  const prompt = (): ModelPrompt => ({ system, user: canonicalJson(envelope), schema });

  return {
    step: flow.step,
    promptVersion,
    documents: envelope.chats,
    reading,
    emptyDraft: flow.emptyDraft,
    prompt: coverage.messages_read > 0 || (retrospective && hasHistory) ? prompt() : undefined,
    noActivityOutput: () => ({
      ...edit(flow.emptyDraft, 'ids').output,
      status: 'no_activity',
      summary: withCoverageNotice(
        coverage.skipped ? phrases.nothingReadable : phrases.noActivity,
        coverage,
        phrases,
      ),
      ...acknowledgements,
    }),
    homeGuard: (draft) => HomeGuard.of(draft, reading, plain()),
    check: (draft) => edit(draft, 'ids').violations,
    output: (draft, others) => ({ ...edit(draft, 'ids', others).output, ...acknowledgements }),
    aliasedOutput: (draft) => edit(draft, 'aliases').output,
  };
}

/** Takes a normalized request and exactly one result for each of its enabled media items. */
export function prepareReport(
  request: FlowRunRequest,
  media: MediaInput,
  features: PromptFeatures,
  masking: Masking,
  options?: ReportOptions,
): PreparedReport {
  return prepareWithMedia(request, explicitMediaResults(request, media), features, masking, options);
}

/** The UTF-8 bytes of both messages. */
export function sizeOfPrompt(prompt: ModelPrompt | undefined): number {
  return prompt ? Buffer.byteLength(prompt.system) + Buffer.byteLength(prompt.user) : 0;
}

/** Returns `bytes`, or throws if a prompt of that size is over the budget. */
export function withinPromptBudget(
  bytes: number,
  { REPORT_PROMPT_MAX_BYTES }: { REPORT_PROMPT_MAX_BYTES: number },
): number {
  if (bytes <= REPORT_PROMPT_MAX_BYTES) return bytes;
  const rule = `must give a prompt of at most ${REPORT_PROMPT_MAX_BYTES} bytes, not ${bytes}`;
  throw new CisError('report_prompt_budget_exceeded', { details: [{ path: 'payload', rule }] });
}

export function promptBytes(
  request: FlowRunRequest,
  media: MediaInput,
  features: PromptFeatures,
  masking: Masking,
): number {
  return sizeOfPrompt(prepareReport(request, media, features, masking).prompt);
}
