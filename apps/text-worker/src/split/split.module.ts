import { ArtifactStoreModule } from '@cis/artifact-store';
import { Module } from '@nestjs/common';
import { PartitionActivities } from './partition.activities';

/** Needs ArtifactSettings among the app's settings. */
@Module({ imports: [ArtifactStoreModule], providers: [PartitionActivities] })
export class SplitModule {}
