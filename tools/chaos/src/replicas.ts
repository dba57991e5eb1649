import type { TestApp, TestSystem } from '@cis/e2e';
import type { History } from './history';
import { appOf, BROKERS, WORKERS } from './topology';

/** The run's own brokers and workers. One that ends by itself is noted, and started again as a supervisor would. */
export class Replicas implements Disposable {
  readonly crashes: History['crashes'] = [];
  readonly ofPid = new Map<number, string>();
  private readonly apps = new Map<string, TestApp>();
  private readonly meantToRun = new Set<string>();
  private disposed = false;

  static async start(system: TestSystem, envOf: (replica: string) => NodeJS.ProcessEnv): Promise<Replicas> {
    const replicas = new Replicas();
    await Promise.all(
      [...BROKERS, ...WORKERS].map(async (replica) => {
        replicas.apps.set(replica, await system.startApp(appOf(replica), { env: envOf(replica) }));
        replicas.watch(replica);
      }),
    );
    return replicas;
  }

  app(replica: string): TestApp {
    const app = this.apps.get(replica);
    if (!app) throw new Error(`There is no replica ${replica}`);
    return app;
  }

  async kill(replica: string): Promise<void> {
    this.meantToRun.delete(replica);
    await this.app(replica).kill('SIGKILL');
  }

  async revive(replica: string): Promise<void> {
    if (this.disposed) return;
    await this.app(replica).restart();
    this.watch(replica);
  }

  [Symbol.dispose](): void {
    this.disposed = true;
  }

  private watch(replica: string): void {
    const { pid, exited } = this.app(replica);
    this.ofPid.set(Number(pid), replica);
    this.meantToRun.add(replica);
    void exited.then(async () => {
      if (this.disposed || !this.meantToRun.has(replica)) return;
      this.crashes.push({ replica, atMs: Date.now() });
      // The crash has failed the run already, whether or not the replica comes back.
      await this.revive(replica).catch(() => undefined);
    });
  }
}
