import { Module } from '@nestjs/common';
import { ExperimentsModule } from '../experiments/experiments.module';
import { LabModule } from '../lab.module';
import { CostEstimates } from './cost-estimates';
import { DaySets } from './day-sets';
import { ModelPrices } from './model-prices';
import { SetRuns } from './set-runs';
import { SetsController } from './sets.controller';
import { ShippedDays } from './shipped-days';

@Module({
  imports: [LabModule, ExperimentsModule],
  controllers: [SetsController],
  providers: [ShippedDays, DaySets, ModelPrices, CostEstimates, SetRuns],
  exports: [DaySets],
})
export class SetsModule {}
