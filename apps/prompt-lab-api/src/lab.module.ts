import { ArtifactStoreModule } from '@cis/artifact-store';
import { ApiModule } from '@cis/http';
import { LauncherModule } from '@cis/launcher';
import { Module } from '@nestjs/common';
import { EnvelopeIntake } from './intake/envelope-intake';
import { ExportIntake } from './intake/export-intake';
import { PreviewsController } from './intake/previews.controller';
import { Rendering } from './intake/rendering';
import { LabelsController } from './labels/labels.controller';
import { Preparations } from './preparation/preparations';
import { Preparer } from './preparation/preparer';
import { RecoveryLoop } from './preparation/recovery-loop';
import { SnapshotWorkflows } from './preparation/snapshot-workflows';
import { RepositoryModule } from './repository/repository.module';
import { SnapshotSummaries } from './snapshots/snapshot-summaries';
import { Snapshots } from './snapshots/snapshots';
import { SnapshotsController } from './snapshots/snapshots.controller';

/** Serves previews, snapshots and their labels. */
@Module({
  imports: [ApiModule, ArtifactStoreModule, LauncherModule, RepositoryModule],
  controllers: [PreviewsController, SnapshotsController, LabelsController],
  providers: [
    EnvelopeIntake,
    ExportIntake,
    Rendering,
    SnapshotWorkflows,
    Preparer,
    Preparations,
    RecoveryLoop,
    SnapshotSummaries,
    Snapshots,
  ],
  exports: [ApiModule, RepositoryModule, Rendering, SnapshotSummaries, Snapshots],
})
export class LabModule {}
