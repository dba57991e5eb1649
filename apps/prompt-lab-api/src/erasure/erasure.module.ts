import { Module } from '@nestjs/common';
import { ExperimentsModule } from '../experiments/experiments.module';
import { LabModule } from '../lab.module';
import { SetsModule } from '../sets/sets.module';
import { ErasureController } from './erasure.controller';
import { SnapshotExpiry } from './snapshot-expiry';
import { TenantEraser } from './tenant-eraser';

@Module({
  imports: [LabModule, ExperimentsModule, SetsModule],
  controllers: [ErasureController],
  providers: [TenantEraser, SnapshotExpiry],
})
export class ErasureModule {}
