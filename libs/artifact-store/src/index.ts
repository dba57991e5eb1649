export { ArtifactSettings, CLOCK_SKEW_SECONDS } from './artifact.settings';
export { type ArtifactDraft, ArtifactStore, type TransferOptions } from './artifact-store';
export { ArtifactStoreModule } from './artifact-store.module';
export { AttachmentObjects, ATTACHMENTS_AREA_PREFIX } from './attachment-objects';
export { Bucket, isS3Error } from './bucket';
export { BucketLifecycle } from './bucket-lifecycle';
export {
  type ArtifactScope,
  areaPrefix,
  runPrefix,
  runPrefixes,
  tombstoneKey,
  UNSIGNED_INPUT_PREFIX,
} from './layout';
export { PreparationObjects } from './preparation-objects';
export { provisionBucket } from './provision-bucket';
export { type Erasure, type EraseOptions, RunEraser } from './run-eraser';
export { type Tombstone, Tombstones } from './tombstones';
export { SPLIT_OBJECT_MAX_BYTES, type RunObjects, SplitObjects } from './split-objects';
