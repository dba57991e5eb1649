import { RunEraser, SplitObjects, Tombstones } from '@cis/artifact-store';
import { RunCancellation, RunDirectory, RunRetries, TemporalRuns, Visibility } from '@cis/launcher';
import type { FoundSettings } from '../settings/find-settings';
import { Store } from './store';
import { Temporal } from './temporal';

/** Builds, for one command, the launcher's services that the apps get from Nest. */
export class RunServices implements AsyncDisposable {
  readonly temporal;
  readonly store;
  readonly tombstones;
  readonly eraser;
  readonly objects;
  readonly cancellation;
  readonly directory;
  readonly retries;
  readonly visibility;

  private constructor(found: FoundSettings) {
    const { artifacts, bucket, settings, features } = (this.store = new Store(found));
    const { gateway } = (this.temporal = new Temporal(found));
    const runs = new TemporalRuns(gateway);
    this.tombstones = new Tombstones(bucket, settings);
    this.eraser = new RunEraser(bucket);
    this.objects = new SplitObjects(artifacts);
    this.cancellation = new RunCancellation(runs, artifacts, this.eraser, this.tombstones, features);
    this.directory = new RunDirectory(gateway, runs, this.cancellation, this.objects);
    this.retries = new RunRetries(gateway, runs);
    this.visibility = new Visibility(gateway);
  }

  /** A namespace that does not exist is reported here, and not as an outage or as an empty list. */
  static async open(found: FoundSettings): Promise<RunServices> {
    await using opening = new AsyncDisposableStack();
    const services = opening.use(new RunServices(found));
    await services.temporal.requireNamespace();
    opening.move();
    return services;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.store[Symbol.dispose]();
    await this.temporal[Symbol.asyncDispose]();
  }
}
