import { type DynamicModule, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { ActivityRunner } from './activity-runner';
import { QUEUE_OPTIONS, type QueueOptions, WorkerHost } from './worker-host';

/** Serves one task queue with every `@Activity` method of the app. */
@Module({})
export class TemporalWorkerModule {
  static forQueue(options: QueueOptions): DynamicModule {
    return {
      module: TemporalWorkerModule,
      imports: [DiscoveryModule],
      providers: [{ provide: QUEUE_OPTIONS, useValue: options }, ActivityRunner, WorkerHost],
    };
  }
}
