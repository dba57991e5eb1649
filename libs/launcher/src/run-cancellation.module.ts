import { ArtifactStoreModule } from '@cis/artifact-store';
import { Module } from '@nestjs/common';
import { RunCancellation } from './run-cancellation';
import { TemporalRuns } from './temporal-runs';

@Module({
  imports: [ArtifactStoreModule],
  providers: [TemporalRuns, RunCancellation],
  exports: [TemporalRuns, RunCancellation],
})
export class RunCancellationModule {}
