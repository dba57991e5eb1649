export {
  type EvaluatorAnswer,
  evaluatorPrompt,
  NO_ACTIVITY_VERDICT,
  reviewBecause,
  type Verdict,
  verdictOf,
} from './content-trust/evaluation';
export { ENVELOPE_VERSION as USER_PROMPT_RENDERER_VERSION } from './conversation/envelope';
export { keepWithdrawnNotifications, type ReportDraft } from './output/correction';
export {
  type MediaInput,
  type ModelPrompt,
  type PreparedReport,
  prepareReport,
  promptBytes,
  sizeOfPrompt,
} from './prepare-report';
export { type FlowPreview, previewFlow } from './preview';
export {
  defaultPromptOf,
  type FlowPrompt,
  instructionsOf,
  promptVersionOf,
  type ReportOptions,
} from './prompts/flow-prompt';
