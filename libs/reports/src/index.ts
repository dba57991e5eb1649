export {
  type EvaluatorAnswer,
  evaluatorPrompt,
  NO_ACTIVITY_VERDICT,
  reviewBecause,
  type Verdict,
  verdictOf,
  worstVerdict,
} from './content-trust/evaluation';
export { Clock } from './conversation/clock';
export { ENVELOPE_VERSION as USER_PROMPT_RENDERER_VERSION } from './conversation/envelope';
export { BUILT_IN_CRISIS_LINES } from './output/built-in-crisis-lines';
export { type CrisisLines, parseCrisisLines, withResources } from './output/crisis-lines';
export { OMISSION, Quotations, withoutQuoted } from './output/quotations';
export { keepWithdrawnNotifications, type ReportDraft } from './output/correction';
export { withCoverage } from './output/phrases';
export { withReview } from './output/review';
export { DraftMerge } from './parts/draft-merge';
export { BACKGROUND, type Part, type Slice } from './parts/part';
export { aboutChats, type PartDraft } from './parts/part-draft';
export { PartedRequest, PARTS_PROMPT_VERSION } from './parts/parted-request';
export {
  type MediaInput,
  type ModelPrompt,
  type PreparedReport,
  prepareReport,
  promptBytes,
  withinPromptBudget,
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
export { changedPromptFiles } from './prompts/prompt-files';
export { mergeScreened } from './screen/merge-screened';
export {
  type ReadChats,
  SCREEN_WORDING_VERSION,
  type ScreenedReport,
  screenRequest,
} from './screen/screen-request';
