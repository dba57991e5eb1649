export {
  type EvaluatorAnswer,
  evaluatorPrompt,
  NO_ACTIVITY_VERDICT,
  reviewBecause,
  type Verdict,
  verdictOf,
} from './content-trust/evaluation';
export {
  type MediaInput,
  type ModelPrompt,
  type PreparedReport,
  prepareReport,
  promptBytes,
  sizeOfPrompt,
} from './prepare-report';
export { type FlowPreview, previewFlow } from './preview';
