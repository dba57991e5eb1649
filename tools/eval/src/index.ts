import { createModelUnderTest } from './run/model-under-test';

export {
  type Bounds,
  compareRuns,
  type Comparison,
  DAYS_SET,
  type EvalCase,
  EvalInputError,
  KINDS,
  measuresThatAreBetter,
  missedBounds,
  parseBounds,
  type Scorecard,
  scoreRun,
  type Subject,
  worsenedMeasures,
} from '@cis/evaluation';
export { loadCases } from './cases/load-cases';
export { isPublicSet, loadPublicSet, PUBLIC_SETS } from './cases/public-sets';
export { type Selection, selectCases } from './cases/select';
export { isShippedSet, loadShippedSet, SHIPPED_SETS } from './cases/shipped-sets';
export { readText } from './files';
export { evaluate, type Progress } from './run/evaluate';
export { createModelUnderTest } from './run/model-under-test';
export { readRun } from './run/run-file';
export { comparisonPage, scorecardPage } from './view/page';
export { type Block, comparisonText, scorecardText } from './view/text';

/** @deprecated Use `createModelUnderTest`. */
export const createExaminee = createModelUnderTest;
