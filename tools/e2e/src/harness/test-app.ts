import { readFileSync } from 'node:fs';
import { lastLines, onFreePorts, type Exit, type ManagedProcess } from '@cis/stack';
import { appUrl, startApp, untilReady, type AppOptions } from '@cis/stack/system';
import { waitFor } from './wait-for';

export type LogLine = { event?: string; level?: string } & Record<string, unknown>;

export interface AppRequest extends Omit<RequestInit, 'headers'> {
  headers?: Record<string, string>;
  /** Sent as a JSON body, with POST unless another method is given. */
  json?: unknown;
  /** The internal token by default; null sends none. */
  token?: string | null;
}

/** One replica of a built app. Its address and log stay the same across restarts. */
export class TestApp {
  private current: ManagedProcess;

  private constructor(private readonly options: AppOptions) {
    this.current = startApp(options);
  }

  static start(options: Omit<AppOptions, 'port'>, waitUntilReady: boolean): Promise<TestApp> {
    return onFreePorts(1, async ([port]) => {
      const app = new TestApp({ ...options, port });
      if (waitUntilReady) await app.ready();
      return app;
    });
  }

  get name(): string {
    return this.options.name;
  }

  get url(): string {
    return appUrl(this.options.port);
  }

  get pid(): number | undefined {
    return this.current.pid;
  }

  get exited(): Promise<Exit> {
    return this.current.exited;
  }

  ready(): Promise<void> {
    return untilReady(this.current, this.options.port);
  }

  signal(signal: NodeJS.Signals): void {
    this.current.signal(signal);
  }

  /** Sends the signal and waits for the exit, however long the app drains. */
  kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<Exit> {
    this.signal(signal);
    return this.exited;
  }

  /** Kills it if it still runs. `env` holds for this start only. */
  async restart(env: NodeJS.ProcessEnv = {}): Promise<void> {
    await this.kill();
    this.current = startApp({ ...this.options, env: { ...this.options.env, ...env } });
    await this.ready();
  }

  output(): string {
    return readFileSync(this.options.logFile, 'utf8');
  }

  logs(): LogLine[] {
    return (this.output().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line) as LogLine);
  }

  logTail(): string {
    return `--- ${this.name}${this.current.running ? '' : ' (not running)'}\n${lastLines(this.output(), 12)}`;
  }

  /** Gives the `count`-th line with that event. */
  waitForLog(event: string, { count = 1 } = {}): Promise<LogLine> {
    const probe = () => this.logs().filter((line) => line.event === event)[count - 1];
    return waitFor(`${event} in the log of ${this.name}`, probe, { evidence: () => this.logTail() });
  }

  fetch(path: string, request: AppRequest = {}): Promise<Response> {
    const { json, token = this.options.env.CIS_INTERNAL_API_TOKEN, ...init } = request;
    const headers = new Headers(init.headers);
    if (token) headers.set('authorization', `Bearer ${token}`);
    if (json === undefined) return fetch(this.url + path, { ...init, headers });
    headers.set('content-type', 'application/json');
    return fetch(this.url + path, { method: 'POST', ...init, headers, body: JSON.stringify(json) });
  }
}
