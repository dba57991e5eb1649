import { type Environment, Health, Lifecycle, Logger, Metrics, Quiesce } from '@cis/runtime';
import { Controller, type INestApplication, Module, type NestApplicationOptions } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type {
  Disposition,
  InboundRecord,
  KafkaConsumerOptions,
  RecordHandler,
} from '../consumer/consumer.types';
import { KafkaSettings } from '../kafka.settings';
import { connectKafkaConsumer, KafkaModule } from '../nest/kafka.module';
import { KafkaRecords } from '../nest/kafka.transport';
import { committedOffsets } from '../tools/admin';
import { RecordedLog, testSettings, waitFor } from './support';

interface TestAppOptions extends Partial<KafkaConsumerOptions> {
  env?: Environment;
  markerPath?: string;
  /** By default a record is held until the test answers it, or its signal aborts. */
  handle?: RecordHandler;
}

/** A Nest app that consumes one topic, in a group of the same name. */
export class TestApp {
  private static readonly started: TestApp[] = [];

  readonly log = new RecordedLog();
  readonly health = new Health();
  readonly metrics = new Metrics();
  readonly lifecycle = new Lifecycle(this.log.logger);
  readonly seen: InboundRecord[] = [];
  nest!: INestApplication;
  private readonly answers = new Map<InboundRecord, (disposition: Disposition) => void>();

  static async start(
    topic: string,
    { env, markerPath, handle, ...options }: TestAppOptions = {},
  ): Promise<TestApp> {
    const app = new TestApp();

    @Controller()
    class Records {
      @KafkaRecords()
      handle(record: InboundRecord): Promise<Disposition> {
        app.seen.push(record);
        return handle?.(record) ?? app.hold(record);
      }
    }
    @Module({ imports: [KafkaModule], controllers: [Records] })
    class Root {}

    const providers = [
      { provide: KafkaSettings, useValue: testSettings(env) },
      { provide: Logger, useValue: app.log.logger },
      { provide: Lifecycle, useValue: app.lifecycle },
      { provide: Health, useValue: app.health },
      { provide: Metrics, useValue: app.metrics },
      { provide: Quiesce, useValue: new Quiesce(markerPath) },
    ];
    const root = { module: Root, global: true, providers, exports: providers };
    const quietly: NestApplicationOptions = { logger: false, abortOnError: false };
    app.nest = await NestFactory.create(root, new FastifyAdapter(), quietly);
    const defaults = { groupId: topic, topics: [topic], maxInFlight: 64, drainTimeoutMs: 60_000 };
    connectKafkaConsumer(app.nest, { ...defaults, commitLostEvent: 'commit_lost', ...options });
    await app.nest.init();
    await app.nest.startAllMicroservices();
    TestApp.started.push(app);
    return app;
  }

  static async closeAll(): Promise<void> {
    await Promise.all(TestApp.started.splice(0).map((app) => app.abandon()));
  }

  get values(): (string | undefined)[] {
    return this.seen.map(({ value }) => value?.toString());
  }

  /** Waits until the record has been handed over, and gives its latest delivery. */
  async record(value: string): Promise<InboundRecord> {
    await waitFor(() => this.values.includes(value));
    return this.seen[this.values.lastIndexOf(value)] as InboundRecord;
  }

  async answer(value: string, disposition: Disposition = 'commit'): Promise<void> {
    this.answers.get(await this.record(value))?.(disposition);
  }

  async isReady(): Promise<boolean> {
    return (await this.health.failing('ready')).length === 0;
  }

  async metric(name: string): Promise<number> {
    const metric = await this.metrics.registry.getSingleMetric(name)?.get();
    return metric?.values.reduce((sum, { value }) => sum + value, 0) ?? NaN;
  }

  /** Shuts down, and releases what is held. */
  async abandon(): Promise<void> {
    this.lifecycle.stop('test');
    for (const answer of this.answers.values()) answer('release');
    await this.nest.close();
  }

  private hold(record: InboundRecord): Promise<Disposition> {
    return new Promise((resolve, reject) => {
      this.answers.set(record, resolve);
      record.signal.addEventListener('abort', () => reject(new Error('aborted')));
    });
  }
}

export async function committed(topic: string): Promise<number[]> {
  return (await committedOffsets(testSettings(), topic, topic)).map(({ offset }) => offset);
}

export async function expectCommitted(topic: string, ...offsets: number[]): Promise<void> {
  await waitFor(async () => String(await committed(topic)) === String(offsets)).catch(() => undefined);
  expect(await committed(topic)).toEqual(offsets);
}
