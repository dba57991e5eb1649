import { Module } from '@nestjs/common';
import { ArtifactStore } from './artifact-store';
import { Bucket } from './bucket';
import { BucketLifecycle } from './bucket-lifecycle';
import { PreparationObjects } from './preparation-objects';
import { RetentionWatch } from './retention-watch';
import { RunEraser } from './run-eraser';
import { SplitObjects } from './split-objects';
import { Tombstones } from './tombstones';

/** The app must list ArtifactSettings among its settings. No client is built before the first call. */
@Module({
  providers: [
    Bucket,
    ArtifactStore,
    BucketLifecycle,
    PreparationObjects,
    RetentionWatch,
    RunEraser,
    SplitObjects,
    Tombstones,
  ],
  exports: [ArtifactStore, Bucket, BucketLifecycle, PreparationObjects, RunEraser, SplitObjects, Tombstones],
})
export class ArtifactStoreModule {}
