import type { RunScope } from '@cis/contracts/core';
import {
  errorFields,
  FeatureSettings,
  Health,
  Lifecycle,
  Logger,
  Metrics,
  pause,
  Quiesce,
} from '@cis/runtime';
import { connectionOptions, dataConverter, TemporalSettings } from '@cis/temporal-connection';
import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { NativeConnection, Worker, type WorkerOptions } from '@temporalio/worker';
import { findHandlers, handlerProblems } from './activity-handlers';
import { ActivityRunner } from './activity-runner';
import { ActivitySlots } from './activity-slots';
import { tallyInterceptor } from './activity-tally';
import { installSdkRuntime } from './sdk-runtime';
import { activityInterceptor, workflowSinks } from './temporal-telemetry';
import { WorkerSettings } from './worker.settings';

export const QUEUE_OPTIONS = Symbol('queue options');

export interface QueueOptions {
  taskQueue: string;
  defaultConcurrency?: number;
  defaultDrainSeconds?: number;
  workflowBundlePath?: string;
}

const DEFAULT_CONCURRENCY = 64;
/** The default covers the five minutes of a media activity, and time to report its result. */
const DEFAULT_DRAIN_SECONDS = 310;
/** Activities get this long to clean up after the drain budget is spent and they are aborted. */
const CLEAN_UP_SECONDS = 15;
const RECONNECT_DELAY_MS = 2000;
const PROBE_TIMEOUT_MS = 2000;
/** The SDK's default sends one heartbeat in eight seconds, and a cancellation waits for the next. */
const HEARTBEAT_THROTTLE_MS = 1000;
/** The cache is kept small, because each cached workflow holds its whole request. */
const MAX_CACHED_WORKFLOWS = 200;
const WORKFLOW_TASK_SLOTS = 40;

/** Runs one Temporal worker for the life of the app. */
@Injectable()
export class WorkerHost implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly slots: ActivitySlots;
  private activities: WorkerOptions['activities'];
  private serving: Promise<void> | undefined;
  private connection: NativeConnection | undefined;
  private worker: Worker | undefined;

  constructor(
    @Inject(QUEUE_OPTIONS) private readonly queue: QueueOptions,
    private readonly settings: WorkerSettings,
    private readonly temporal: TemporalSettings,
    private readonly discovery: DiscoveryService,
    private readonly runner: ActivityRunner,
    private readonly lifecycle: Lifecycle,
    private readonly quiesce: Quiesce,
    private readonly logger: Logger,
    health: Health,
    private readonly metrics: Metrics,
    private readonly features: FeatureSettings = new FeatureSettings(),
  ) {
    this.slots = new ActivitySlots(
      settings.TEMPORAL_WORKER_MAX_CONCURRENT_ACTIVITIES ?? queue.defaultConcurrency ?? DEFAULT_CONCURRENCY,
    );
    metrics.gauge(
      'cis_activities_waiting_for_server',
      'Activities that have lent their slot while a download is slow.',
      () => this.slots.lent,
    );
    health.watch('temporal_worker', { ready: () => this.isPolling() });
  }

  onApplicationBootstrap(): void {
    this.activities = this.discoverActivities();
    installSdkRuntime(this.logger);
    this.serving = this.serve().catch((error: unknown) =>
      this.lifecycle.fail('temporal_worker_failed', error),
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    if (this.worker?.getState() === 'RUNNING') this.worker.shutdown();
    await this.serving;
  }

  private async serve(): Promise<void> {
    const { stopping } = this.lifecycle;
    if (this.quiesce.active) this.logger.info('quiesce_gate_waiting');
    await this.quiesce.released(stopping);
    while (!stopping.aborted && !this.connection) await this.tryToConnect();
    if (!this.connection) return;

    this.worker = await Worker.create(this.workerOptions(this.connection));
    if (stopping.aborted) return;
    this.logger.info('temporal_worker_polling', { task_queue: this.queue.taskQueue });
    await this.worker.run();
    await this.connection.close();
  }

  /** Once connected, the SDK rides out an outage by itself. Only the first connection needs a loop. */
  private async tryToConnect(): Promise<void> {
    let connection: NativeConnection | undefined;
    try {
      connection = await NativeConnection.connect(connectionOptions(this.temporal));
      await connection.workflowService.describeNamespace({ namespace: this.temporal.TEMPORAL_NAMESPACE });
      this.connection = connection;
    } catch (error) {
      this.logger.warn('temporal_connection_failed', errorFields(error));
      await connection?.close();
      await pause(RECONNECT_DELAY_MS, this.lifecycle.stopping);
    }
  }

  private async isPolling(): Promise<boolean> {
    const { connection, worker } = this;
    if (!connection || worker?.getState() !== 'RUNNING') return false;
    await connection.withDeadline(Date.now() + PROBE_TIMEOUT_MS, () =>
      connection.workflowService.getSystemInfo({}),
    );
    return true;
  }

  private workerOptions(connection: NativeConnection): WorkerOptions {
    const { settings, queue } = this;
    const drainSeconds =
      settings.TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS ??
      queue.defaultDrainSeconds ??
      DEFAULT_DRAIN_SECONDS;
    return {
      connection,
      namespace: this.temporal.TEMPORAL_NAMESPACE,
      taskQueue: queue.taskQueue,
      dataConverter: dataConverter(this.temporal),
      activities: this.activities,
      interceptors: { activity: [activityInterceptor(this.metrics), tallyInterceptor] },
      ...(queue.workflowBundlePath && {
        workflowBundle: { codePath: queue.workflowBundlePath },
        maxCachedWorkflows: MAX_CACHED_WORKFLOWS,
        sinks: workflowSinks(this.metrics),
      }),
      tuner: {
        activityTaskSlotSupplier: this.slots,
        workflowTaskSlotSupplier: { type: 'fixed-size', numSlots: WORKFLOW_TASK_SLOTS },
        // CIS has neither local activities nor Nexus operations, but a tuner must name them.
        localActivityTaskSlotSupplier: { type: 'fixed-size', numSlots: 1 },
        nexusTaskSlotSupplier: { type: 'fixed-size', numSlots: 1 },
      },
      maxTaskQueueActivitiesPerSecond: settings.TEMPORAL_TASK_QUEUE_ACTIVITIES_PER_SECOND,
      maxHeartbeatThrottleInterval: HEARTBEAT_THROTTLE_MS,
      shutdownGraceTime: drainSeconds * 1000,
      shutdownForceTime: (drainSeconds + CLEAN_UP_SECONDS) * 1000,
    };
  }

  private discoverActivities(): WorkerOptions['activities'] {
    const handlers = findHandlers(this.discovery.getProviders().map(({ instance }): unknown => instance));
    const problems = handlerProblems(this.queue.taskQueue, handlers, this.features.REPORT_SAFETY_NET);
    if (problems.length > 0) {
      // The log never shows an error's message, so the problems get a line of their own.
      this.logger.error('activity_handlers_invalid', { problems });
      throw new Error(problems.join('\n'));
    }
    return Object.fromEntries(
      handlers.map(({ activity, handler }) => [
        activity,
        (input: RunScope) => this.runner.run(handler, input, this.slots),
      ]),
    );
  }
}
