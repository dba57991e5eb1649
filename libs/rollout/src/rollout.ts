import { type Environment, pause } from '@cis/runtime';
import { type AppName, honoursMarker, isLauncher, isWorker } from './apps';
import { type BarrierOptions, waitForStableZero } from './barrier';
import type { Platform } from './platform';
import { type Plan, preflight } from './preflight';
import { probeAll, WorkerWatch } from './probes';
import { failingAs, messageOf, RolloutError } from './rollout-error';
import { Visibility } from './visibility';

const READY_POLL_INTERVAL_MS = 1000;
const WORKER_WATCH_SECONDS = 30;

export interface RolloutOptions extends BarrierOptions {
  /** When this is true, the rollout makes its checks and changes nothing. */
  check: boolean;
  /** When this is true, the rollout takes over a marker that is there already. */
  resume: boolean;
  /** The new release gets this long to be alive, and as long again to be ready. */
  startTimeoutSeconds: number;
  workerWatchSeconds?: number;
}

export interface RolloutReport {
  status: 'checked' | 'completed';
  apps: AppName[];
  marker: string;
  capabilities_digest: string;
  warnings: string[];
}

class Rollout {
  constructor(
    private readonly platform: Platform,
    private readonly plan: Plan,
    private readonly options: RolloutOptions,
  ) {}

  async run(): Promise<void> {
    await this.drain();
    try {
      await this.closeIntake();
      await failingAs('replacement_failed', this.replace());
    } catch (error) {
      // A broker whose workers never poll would answer each request with a timeout.
      await this.plan.marker.keep();
      throw this.options.signal.aborted ? new RolloutError('interrupted', []) : error;
    }
  }

  /** This is the long step. It changes nothing but the marker, so an operator can call it off at no cost. */
  private async drain(): Promise<void> {
    const { marker, visibility } = this.plan;
    const inherited = this.options.resume && marker.present;
    const workers = new WorkerWatch(this.platform, this.options.workerWatchSeconds ?? WORKER_WATCH_SECONDS);
    const stalled: AppName[] = [];
    const pointless = new AbortController();
    const signal = AbortSignal.any([this.options.signal, pointless.signal]);
    const watchfulCount = async () => {
      if (!marker.present) pointless.abort();
      const running = await visibility.running();
      if (running.count > 0) stalled.push(...(await workers.stalled()));
      if (stalled.length > 0) pointless.abort();
      return running;
    };

    await (inherited ? marker.keep() : marker.create());
    this.options.onProgress(`Quiesced, by ${marker.path}`);
    try {
      await failingAs('marker_not_seen', this.assertMarkerSeen());
      await waitForStableZero(watchfulCount, { ...this.options, signal });
    } catch (error) {
      if (stalled.length > 0)
        return this.failClosed(`${stalled.join(', ')} has stopped polling, so its runs could not end.`);
      if (!signal.aborted && !(error instanceof RolloutError)) return this.failClosed(error);
      if (!inherited) await marker.remove();
      if (!signal.aborted) throw error;
      throw new RolloutError('called_off', [
        marker.present ? 'The marker was there before, and stays.' : 'The marker is gone, so work goes on.',
      ]);
    }
  }

  /** The running release may have another mount than the planned one, or lie on another machine. */
  private async assertMarkerSeen(): Promise<void> {
    const blind = (await probeAll(this.platform)).filter(({ probe }) => probe && !probe.seesMarker);
    if (blind.length === 0) return;
    const names = [...new Set(blind.map(({ name }) => name))].join(', ');
    throw new Error(`${names}: check the mount, and that the apps' user may enter its folder`);
  }

  /**
   * A request that was taken in just before the marker can start its workflow after the count reached zero.
   * So the launchers finish while the old workers still poll, and the count is checked once more.
   */
  private async closeIntake(): Promise<void> {
    try {
      await this.stop(isLauncher);
      await waitForStableZero(() => this.plan.visibility.running(), this.options);
    } catch (error) {
      this.options.signal.throwIfAborted();
      await this.failClosed(error);
    }
  }

  private async failClosed(cause: unknown): Promise<never> {
    const problems = [messageOf(cause)];
    for (const group of [isLauncher, isWorker]) {
      await this.stop(group).catch((error: unknown) => problems.push(`Stop by hand: ${messageOf(error)}`));
    }
    throw new RolloutError('failed_closed', problems);
  }

  private async replace(): Promise<void> {
    await this.stop(isWorker);
    await this.plan.marker.keep();
    await this.start(honoursMarker);
    this.options.signal.throwIfAborted();
    await this.plan.marker.remove();
    this.options.onProgress('Released');
    // Started earlier, the cancellation worker could leave a placeholder workflow that no worker takes, and
    // that would block a resumed rollout.
    await this.start((app) => !honoursMarker(app));
    await this.untilReady();
  }

  private async untilReady(): Promise<void> {
    const { signal, startTimeoutSeconds } = this.options;
    const deadline = performance.now() + startTimeoutSeconds * 1000;
    for (;;) {
      const waiting = (await probeAll(this.platform))
        .filter(({ name, probe }) => this.plan.apps.includes(name) && !probe?.ready)
        .map(({ name }) => name);
      if (waiting.length === 0) return;
      if (performance.now() >= deadline) {
        throw new Error(`Not ready after ${startTimeoutSeconds} s: ${[...new Set(waiting)].join(', ')}`);
      }
      await pause(READY_POLL_INTERVAL_MS, signal);
      signal.throwIfAborted();
    }
  }

  private async stop(chosen: (app: AppName) => boolean): Promise<void> {
    const apps = this.plan.apps.filter(chosen);
    if (apps.length === 0) return;
    this.options.onProgress(`Stopping ${apps.join(', ')}`);
    await this.platform.stop(apps, this.plan.graceSeconds);
  }

  private async start(chosen: (app: AppName) => boolean): Promise<void> {
    const apps = this.plan.apps.filter(chosen);
    if (apps.length === 0) return;
    this.options.onProgress(`Starting ${apps.join(', ')}`);
    await this.platform.start(apps, this.options.startTimeoutSeconds);
  }
}

async function prepare(platform: Platform, resources: AsyncDisposableStack, options: RolloutOptions) {
  const { check, resume, signal, onProgress } = options;
  try {
    onProgress('Checking the configuration, and the settings of the new release');
    const plan = await preflight(platform, resources, resume);
    for (const warning of plan.warnings) onProgress(warning);
    if (!check) {
      signal.throwIfAborted();
      onProgress('Provisioning');
      await failingAs('provision_failed', platform.provision());
    }
    signal.throwIfAborted();
    return plan;
  } catch (error) {
    // An interruption also ends the programs that a check runs, and their failure is not the cause.
    throw signal.aborted ? new RolloutError('called_off', []) : error;
  }
}

/** Replaces every app at a moment when no workflow runs. Rejects with a RolloutError. */
export async function rollout(platform: Platform, options: RolloutOptions): Promise<RolloutReport> {
  await using resources = new AsyncDisposableStack();
  const plan = await prepare(platform, resources, options);
  if (!options.check) await new Rollout(platform, plan, options).run();
  return {
    status: options.check ? 'checked' : 'completed',
    apps: plan.apps,
    marker: plan.marker.path,
    capabilities_digest: plan.capabilitiesDigest,
    warnings: plan.warnings,
  };
}

/** Only waits until no workflow runs, for a platform that does the rest of a rollout by itself. */
export async function waitUntilIdle(environment: Environment, options: BarrierOptions): Promise<void> {
  await using visibility = new Visibility(environment);
  await failingAs(
    'not_idle',
    waitForStableZero(() => visibility.running(), options),
  );
}
