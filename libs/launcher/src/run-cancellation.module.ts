import { ArtifactStoreModule } from '@cis/artifact-store';
import { TemporalSettings } from '@cis/temporal-connection';
import { Module } from '@nestjs/common';
import { RetentionGuard } from './retention-guard';
import { RunCancellation } from './run-cancellation';
import { TemporalGateway } from './temporal-gateway';
import { TemporalRuns } from './temporal-runs';

@Module({
  imports: [ArtifactStoreModule],
  providers: [
    {
      provide: TemporalGateway,
      useFactory: (settings: TemporalSettings) => new TemporalGateway(settings),
      inject: [TemporalSettings],
    },
    RetentionGuard,
    TemporalRuns,
    RunCancellation,
  ],
  exports: [TemporalGateway, TemporalRuns, RunCancellation],
})
export class RunCancellationModule {}
