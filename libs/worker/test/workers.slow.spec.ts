import { Connection } from '@temporalio/client';
import { type google, temporal } from '@temporalio/proto';
import { NativeConnection } from '@temporalio/worker';
import { runIdOf, startSystem, type TestSystem } from '@cis/e2e';
import { minimalEnvelope } from '@cis/examples';
import { settingsFrom } from '@cis/runtime';
import { temporaryDirectory } from '@cis/stack';
import { connectionOptions, TemporalSettings } from '@cis/temporal-connection';
import { TASK_QUEUES } from '@cis/workflows';
import {
  type Certificates,
  type Requirements,
  issueCertificates,
  startTlsProxy,
  type TlsProxy,
} from './workers.fixture';

const API_KEY = 'the-right-key';
const HEARTBEAT_TIMEOUT_MS = 10_000;

const msOf = (time?: google.protobuf.ITimestamp | null) =>
  Number(time?.seconds) * 1000 + Math.floor((time?.nanos ?? 0) / 1e6);

const started = new AsyncDisposableStack();
let certificates: Certificates;

beforeAll(async () => {
  certificates = await issueCertificates(started.use(await temporaryDirectory('certificates')).path);
});
afterAll(() => started.disposeAsync());

describe('Temporal workers, behind mutual TLS and an API key', () => {
  let system: TestSystem;
  let proxy: TlsProxy;

  const workflowOf = (requestId: string) => system.temporal.workflow.getHandle(runIdOf(requestId));

  /** Sends a request and returns once its provider call is being held. Later calls are answered. */
  async function holdRun(request_id: string): Promise<void> {
    await system.provider.behave({ rules: [{ action: 'hold', times: 1 }] });
    await system.send(minimalEnvelope({ request_id }));
    await system.provider.waitForRequests(1);
  }

  /** Describes the run's only activity. The history keeps only the start of its last attempt. */
  async function activityOf(requestId: string) {
    const events = (await workflowOf(requestId).fetchHistory()).events ?? [];
    const scheduling = events.find((event) => event.activityTaskScheduledEventAttributes);
    const start = events.find((event) => event.activityTaskStartedEventAttributes);
    const { attempt, identity, lastFailure } = start?.activityTaskStartedEventAttributes ?? {};
    return {
      attempt,
      workerPid: Number(identity?.split('@')[0]),
      earlierFailure: lastFailure?.applicationFailureInfo?.type,
      startedAtMs: msOf(start?.eventTime),
      options: scheduling?.activityTaskScheduledEventAttributes,
    };
  }

  async function expectCompleteReport(requestId: string): Promise<void> {
    expect(await system.waitForResult(requestId)).toMatchObject({
      status: 'completed',
      result: { metadata: { degraded: false } },
    });
  }

  beforeAll(async () => {
    proxy = started.use(await startTlsProxy(certificates, { clientCertificate: true, apiKey: API_KEY }));
    const secured = {
      ...certificates.tls,
      ...certificates.clientCertificate,
      TEMPORAL_ADDRESS: proxy.address,
      TEMPORAL_API_KEY: API_KEY,
    };
    system = await startSystem({
      apps: ['broker', 'orchestration-worker', 'text-worker'],
      env: { TEMPORAL_THROTTLED_RETRY_DELAY_SECONDS: undefined },
      appEnv: { broker: secured, 'orchestration-worker': secured, 'text-worker': secured },
    });
    started.use(system);
  });
  beforeEach(() => system.provider.reset());

  it('keep the last attempt of a throttled activity for later, however short the Retry-After', async () => {
    await system.provider.behave({ rules: [{ action: 'status', status: 429, retry_after: 0 }] });
    await system.send(minimalEnvelope({ request_id: 'throttled' }));
    const { lastAttemptCompleteTime, nextAttemptScheduleTime } = await system.waitFor(
      'a second attempt',
      async () =>
        (await workflowOf('throttled').describe()).raw.pendingActivities?.find(
          ({ attempt }) => attempt === 2,
        ),
    );
    await workflowOf('throttled').terminate();

    expect(msOf(nextAttemptScheduleTime) - msOf(lastAttemptCompleteTime)).toBeGreaterThanOrEqual(30_000);
  });

  it('let a running activity finish after SIGTERM, heartbeating meanwhile, and exit with 0', async () => {
    const worker = system.app('text-worker');
    await holdRun('drained');
    worker.signal('SIGTERM');
    const stoppingAtMs = Date.parse(String((await worker.waitForLog('app_stopping')).time));

    const heartbeatsSinceSignal = new Set<number>();
    await system.waitFor('two heartbeats of the stopping worker', async () => {
      const { raw } = await workflowOf('drained').describe();
      const heartbeatAtMs = msOf(raw.pendingActivities?.[0]?.lastHeartbeatTime);
      if (heartbeatAtMs > stoppingAtMs) heartbeatsSinceSignal.add(heartbeatAtMs);
      return heartbeatsSinceSignal.size >= 2;
    });
    expect((await worker.fetch('/readyz')).status).toBe(503);
    await system.provider.release();

    await expectCompleteReport('drained');
    expect(await worker.exited).toEqual({ code: 0, signal: null });
    expect(await activityOf('drained')).toMatchObject({ attempt: 1, workerPid: worker.pid });
    expect(await system.provider.requests()).toMatchObject([{ aborted: false }]);
    expect(worker.logs().filter(({ event }) => event === 'temporal_sdk_warning')).toEqual([]);
  });

  it('heartbeat at the rate that is set, under a timeout of five intervals', async () => {
    const env = { TEMPORAL_HEARTBEAT_INTERVAL_SECONDS: '5' };
    await system.app('broker').kill('SIGTERM');
    const [worker] = await Promise.all([
      system.startApp('text-worker', { env }),
      system.app('broker').restart(env),
    ]);
    await holdRun('slow');
    const heartbeats = new Set<number>();
    await system.waitFor('three heartbeats', async () => {
      const heartbeatAt = (await workflowOf('slow').describe()).raw.pendingActivities?.[0]?.lastHeartbeatTime;
      return heartbeatAt && heartbeats.add(msOf(heartbeatAt)).size >= 3;
    });
    await system.provider.release();
    await expectCompleteReport('slow');
    await Promise.all([worker.kill('SIGTERM'), system.app('broker').kill('SIGTERM')]);
    await system.app('broker').restart();

    // At the default rate, three heartbeats span 4 s.
    expect(Math.max(...heartbeats) - Math.min(...heartbeats)).toBeGreaterThan(7000);
    const { attempt, options } = await activityOf('slow');
    expect([attempt, Number(options?.heartbeatTimeout?.seconds)]).toEqual([1, 25]);
  });

  it('abort an activity that outlasts the drain budget, and another worker retries it', async () => {
    const hurried = await system.startApp('text-worker', {
      env: { TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: '1' },
    });
    await holdRun('aborted');
    const [exit, successor] = await Promise.all([hurried.kill('SIGTERM'), system.startApp('text-worker')]);

    await expectCompleteReport('aborted');
    expect(exit).toEqual({ code: 0, signal: null });
    expect(await activityOf('aborted')).toMatchObject({
      attempt: 2,
      workerPid: successor.pid,
      earlierFailure: 'activity_timeout',
    });
    expect(await system.provider.requests()).toMatchObject([{ aborted: true }, { aborted: false }]);
    expect(await successor.kill('SIGTERM')).toEqual({ code: 0, signal: null });
  });

  it('share one rate limit, under which a burst waits in the queue and loses no attempt', async () => {
    const [perSecond, burst] = [1, 13];
    const env = {
      TEMPORAL_TASK_QUEUE_ACTIVITIES_PER_SECOND: String(perSecond),
      // With one poll each, the replicas take turns.
      TEMPORAL_WORKER_MAX_CONCURRENT_ACTIVITIES: '1',
    };
    const replicas = await Promise.all([1, 2].map(() => system.startApp('text-worker', { env })));
    const ids = Array.from({ length: burst }, (_, index) => `burst-${index}`);
    await Promise.all(ids.map((request_id) => system.send(minimalEnvelope({ request_id }))));
    for (const id of ids) await expectCompleteReport(id);

    const { effectiveRateLimit } = await system.temporal.workflowService.describeTaskQueue({
      namespace: system.settings.TEMPORAL_NAMESPACE,
      taskQueue: { name: TASK_QUEUES.text },
      taskQueueType: temporal.api.enums.v1.TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY,
    });
    expect(effectiveRateLimit?.requestsPerSecond).toBe(perSecond);

    const activities = await Promise.all(ids.map(activityOf));
    expect(new Set(activities.map(({ workerPid }) => workerPid))).toEqual(
      new Set(replicas.map(({ pid }) => pid)),
    );
    // The spread is by Temporal's clock, and a slow machine only lengthens it. A limit for each replica would
    // halve it.
    const starts = activities.map(({ startedAtMs }) => startedAtMs);
    expect(Math.max(...starts) - Math.min(...starts)).toBeGreaterThan(HEARTBEAT_TIMEOUT_MS);
    for (const { attempt, options } of activities) {
      expect(attempt).toBe(1);
      // Only these two count time in the queue, and Temporal fills both with the run's own twelve hours.
      expect([options?.scheduleToStartTimeout, options?.scheduleToCloseTimeout].map(msOf)).toEqual([
        43_200_000, 43_200_000,
      ]);
    }
    expect(await system.provider.count()).toMatchObject({ count: burst });
    expect([...proxy.methods]).toEqual(
      expect.arrayContaining([
        'StartWorkflowExecution',
        'PollWorkflowTaskQueue',
        'RespondActivityTaskCompleted',
      ]),
    );
  });
});

describe.each([
  // Without its interceptor the client does not retry a refused handshake for twenty seconds.
  [
    'client',
    (settings: TemporalSettings) =>
      Promise.resolve(Connection.lazy({ ...connectionOptions(settings), interceptors: [] })),
  ],
  ['worker', (settings: TemporalSettings) => NativeConnection.connect(connectionOptions(settings))],
])("a %s's connection to Temporal", (_, connect) => {
  async function isServed(requirements: Requirements, env: Record<string, string>): Promise<boolean> {
    using proxy = await startTlsProxy(certificates, requirements);
    const settings = settingsFrom(TemporalSettings, { TEMPORAL_ADDRESS: proxy.address, ...env });
    try {
      const connection = await connect(settings);
      await connection
        .withDeadline(Date.now() + 30_000, () => connection.workflowService.getSystemInfo({}))
        .finally(() => connection.close());
      return true;
    } catch {
      expect([...proxy.methods]).toEqual([]);
      return false;
    }
  }

  it('goes over TLS, only to a server of the given authority and name', async () => {
    const { tls, strangerFile } = certificates;
    expect(
      await Promise.all([
        isServed({}, tls),
        isServed({}, { ...tls, TEMPORAL_TLS_CA_FILE: strangerFile }),
        isServed({}, { ...tls, TEMPORAL_TLS_SERVER_NAME: 'another.test' }),
      ]),
    ).toEqual([true, false, false]);
  });

  it('presents its certificate for mutual TLS', async () => {
    const { tls, clientCertificate } = certificates;
    const requirements = { clientCertificate: true };
    expect(
      await Promise.all([
        isServed(requirements, { ...tls, ...clientCertificate }),
        isServed(requirements, tls),
      ]),
    ).toEqual([true, false]);
  });

  it('sends its API key as a bearer token', async () => {
    const withKey = (TEMPORAL_API_KEY: string) =>
      isServed({ apiKey: API_KEY }, { ...certificates.tls, TEMPORAL_API_KEY });
    expect(await Promise.all([withKey(API_KEY), withKey('a-wrong-key')])).toEqual([true, false]);
  });
});
