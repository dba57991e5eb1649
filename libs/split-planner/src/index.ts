export { manifestOf, parseManifest, parseStored, SPLIT_V2, type SplitManifest } from './manifest';
export { mergeMediaResults, type PartitionResult, partitionResultOf } from './merge-media';
export { planSplit, type SplitLimits, type SplitPlan } from './plan-split';
export { partitionMediaItems, recompose } from './recompose';
export { assertMediaUrlsLast, signedMediaUrls } from './url-expiry';
