export { ArtifactSettings, CLOCK_SKEW_SECONDS } from './artifact.settings';
export { type ArtifactDraft, ArtifactStore, type TransferOptions } from './artifact-store';
export { ArtifactStoreModule } from './artifact-store.module';
export { Bucket } from './bucket';
export { BucketLifecycle } from './bucket-lifecycle';
export { type ArtifactScope, areaPrefix, runPrefixes, tombstoneKey } from './layout';
export { provisionBucket } from './provision-bucket';
export { type Erasure, RunEraser } from './run-eraser';
export { type Tombstone, Tombstones } from './tombstones';
