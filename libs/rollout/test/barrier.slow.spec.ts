import { randomUUID } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { startSystem, type TestSystem, waitFor } from '@cis/e2e';
import { type AppName, type Platform, rollout, type RolloutOptions, Visibility } from '@cis/rollout';
import { plannedApp, QUICK } from './plans';

const APP_NAMES: AppName[] = ['broker', 'cancellation-worker', 'orchestration-worker'];
const STOP_ALL = ['stop broker cancellation-worker', 'stop orchestration-worker'];
const failure = (message: string) => () => Promise.reject(new Error(message));

describe('a rollout, on real Temporal and a scripted platform', () => {
  let system: TestSystem;
  let marker: string;
  let changes: string[];
  let platform: Platform;
  let cleanUp: AsyncDisposableStack;

  const run = (options: Partial<RolloutOptions> = {}) => rollout(platform, { ...QUICK, ...options });
  const change = (...words: string[]) => {
    changes.push(words.join(' ') + (existsSync(marker) ? '' : ', no marker'));
    return Promise.resolve();
  };
  const probing = (facts: object) => () => Promise.resolve({ ready: true, seesMarker: true, ...facts });
  const at = (progress: string, act: () => void) => ({
    onProgress: (message: string) => message.startsWith(progress) && act(),
  });
  const interruptedAt = (progress: string) => {
    const controller = new AbortController();
    return { signal: controller.signal, ...at(progress, () => controller.abort()) };
  };

  /** Starts a workflow of a type that CIS does not have, with no worker to end it. */
  async function startWorkflow(): Promise<void> {
    const visibility = cleanUp.use(new Visibility(system.settings));
    const until = (count: number) =>
      waitFor('the count', async () => (await visibility.running()).count === count);
    const handle = await system.temporal.workflow.start('AnyType', {
      workflowId: randomUUID(),
      taskQueue: 'none',
    });
    cleanUp.defer(async () => {
      await handle.terminate();
      await until(0);
    });
    await until(1);
  }

  async function expectEnd(running: Promise<unknown>, code: string, problem: string, state: object) {
    await expect(running).rejects.toMatchObject({
      code,
      message: expect.stringContaining(problem) as unknown,
    });
    expect({
      changes: changes.filter((each) => !each.startsWith('provision')),
      marker: existsSync(marker),
    }).toEqual(state);
  }

  beforeAll(async () => {
    system = await startSystem({ apps: [] });
    marker = String(system.settings.CIS_QUIESCE_MARKER_PATH);
  });
  afterAll(() => system.stop());
  beforeEach(() => {
    rmSync(marker, { force: true });
    cleanUp = new AsyncDisposableStack();
    changes = [];
    platform = {
      planned: () => Promise.resolve(APP_NAMES.map((name) => plannedApp(name, marker))),
      instances: () =>
        Promise.resolve(APP_NAMES.map((name) => ({ id: name, name, running: true, stopGraceSeconds: 1 }))),
      presentSettings: () => Promise.resolve(system.settings),
      checkSettings: () => Promise.resolve('same'),
      probe: probing({}),
      provision: () => change('provision'),
      stop: (apps) => change('stop', ...apps),
      start: (apps) => change('start', ...apps),
    };
  });
  afterEach(() => cleanUp.disposeAsync());

  it('stops launchers before workers, starts behind the marker, and lets cancellations in last', async () => {
    expect(await run()).toEqual({
      status: 'completed',
      apps: APP_NAMES,
      marker,
      capabilities_digest: 'same',
      warnings: [],
    });
    expect(changes).toEqual([
      'provision, no marker',
      ...STOP_ALL,
      'start broker orchestration-worker',
      'start cancellation-worker, no marker',
    ]);
  });

  it('changes nothing when it only checks', async () => {
    expect(await run({ check: true })).toMatchObject({ status: 'checked' });
    expect([changes, existsSync(marker)]).toEqual([[], false]);
  });

  it('warns that a change of the privacy settings rejects the requests that wait', async () => {
    platform.presentSettings = () => Promise.resolve({ ...system.settings, PRIVACY_POLICY_VERSION: 'older' });

    expect((await run({ check: true })).warnings).toEqual([expect.stringContaining('will be rejected')]);
  });

  it.each<[string, string, () => Partial<Platform>]>([
    ['platform_unavailable', 'no engine', () => ({ instances: failure('no engine') })],
    [
      'unsafe_configuration',
      'its stop grace is 9 s',
      () => ({ planned: () => Promise.resolve([{ ...plannedApp('broker', marker), stopGraceSeconds: 9 }]) }),
    ],
    [
      'unsafe_configuration',
      'ENOENT',
      () => ({
        planned: () => Promise.resolve([plannedApp('broker', join(system.directory, 'none/marker'))]),
      }),
    ],
    [
      'unsafe_configuration',
      'broker is running, but would not be replaced',
      () => ({ planned: () => Promise.resolve([plannedApp('text-worker', marker)]) }),
    ],
    ['unsafe_configuration', 'Nothing is deployed yet', () => ({ instances: () => Promise.resolve([]) })],
    [
      'temporal_unavailable',
      'not found',
      () => ({ presentSettings: () => Promise.resolve({ ...system.settings, TEMPORAL_NAMESPACE: 'none' }) }),
    ],
    ['settings_invalid', 'broker: no key', () => ({ checkSettings: failure('no key') })],
    ['settings_invalid', 'the capabilities differ', () => ({ checkSettings: (app) => Promise.resolve(app) })],
  ])('aborts before any change with %s: %s', async (code, problem, faults) => {
    Object.assign(platform, faults());

    await expectEnd(run(), code, problem, { changes: [], marker: false });
    expect(changes).toEqual([]);
  });

  it.each<[string, string, Partial<Platform>]>([
    ['provision_failed', 'no topic', { provision: failure('no topic') }],
    ['marker_not_seen', 'check the mount', { probe: probing({ seesMarker: false }) }],
  ])('leaves the old release serving after %s', async (code, problem, faults) => {
    Object.assign(platform, faults);

    await expectEnd(run(), code, problem, { changes: [], marker: false });
  });

  it("takes over a marker only on request, and never a live rollout's", async () => {
    const author = { version: 1, host: hostname(), pid: process.ppid, at: 'noon' };
    writeFileSync(marker, JSON.stringify(author));
    await expectEnd(run({ resume: true }), 'marker_present', 'Another rollout', {
      changes: [],
      marker: true,
    });
    writeFileSync(marker, '');
    await expectEnd(run(), 'marker_present', 'was placed by hand', { changes: [], marker: true });

    expect(await run({ resume: true })).toMatchObject({ status: 'completed' });
  });

  it('yields to a rollout that places its marker first', async () => {
    const running = run(at('Provisioning', () => writeFileSync(marker, '')));

    await expectEnd(running, 'marker_present', 'EEXIST', { changes: [], marker: true });
  });

  it('does not wait for a workflow that no worker polls for, and fails closed on one that does not end', async () => {
    await startWorkflow();
    platform.probe = probing({ ready: false });
    await expectEnd(run(), 'workers_not_polling', 'orchestration-worker', { changes: [], marker: false });

    platform.probe = probing({});
    await expectEnd(run({ drainTimeoutSeconds: 0 }), 'failed_closed', '1 AnyType', {
      changes: STOP_ALL,
      marker: true,
    });
  });

  it('fails closed when a worker restarts behind the marker while a workflow needs it', async () => {
    await startWorkflow();
    const restart = at('Quiesced', () => (platform.probe = probing({ ready: false })));

    await expectEnd(
      run({ ...restart, workerWatchSeconds: 0 }),
      'failed_closed',
      'orchestration-worker has stopped polling',
      { changes: STOP_ALL, marker: true },
    );
  });

  it('fails closed on a workflow that starts while the launchers stop', async () => {
    const stop = platform.stop.bind(platform);
    platform.stop = async (...args) => {
      if (changes.length === 1) await startWorkflow();
      return stop(...args);
    };

    await expectEnd(run({ drainTimeoutSeconds: 0 }), 'failed_closed', '1 AnyType', {
      changes: [STOP_ALL[0], ...STOP_ALL],
      marker: true,
    });
  });

  it('stops the workers even if the launchers cannot be stopped', async () => {
    platform.stop = (apps) => (apps.includes('broker') ? failure('stuck')() : change('stop', ...apps));

    await expectEnd(run(), 'failed_closed', 'Stop by hand: stuck', { changes: [STOP_ALL[1]], marker: true });
  });

  it('is called off during the wait by a signal or by removing the marker, and keeps an inherited one', async () => {
    await expectEnd(run(interruptedAt('Running')), 'called_off', 'work goes on', {
      changes: [],
      marker: false,
    });
    await expectEnd(run(at('Running', () => rmSync(marker))), 'called_off', 'work goes on', {
      changes: [],
      marker: false,
    });

    writeFileSync(marker, '');
    await expectEnd(run({ ...interruptedAt('Running'), resume: true }), 'called_off', 'stays', {
      changes: [],
      marker: true,
    });
  });

  it('stays quiesced when it is interrupted after the first stop', async () => {
    await expectEnd(run(interruptedAt('Stopping')), 'interrupted', '--resume', {
      changes: [STOP_ALL[0]],
      marker: true,
    });
  });

  it('stays quiesced when the new release does not start, and can then be resumed', async () => {
    const working = { ...platform };
    platform.start = failure('unhealthy');
    await expectEnd(run(), 'replacement_failed', 'unhealthy', { changes: STOP_ALL, marker: true });

    platform = working;
    await expect(run()).rejects.toThrow('was left by a rollout');
    expect(await run({ resume: true })).toMatchObject({ status: 'completed' });
    expect(existsSync(marker)).toBe(false);
  });

  it('quiesces again when the new release does not become ready', async () => {
    platform.probe = probing({ ready: false });

    await expect(run({ startTimeoutSeconds: 0 })).rejects.toThrow('Not ready after 0 s: broker');
    expect(existsSync(marker)).toBe(true);
  });
});
