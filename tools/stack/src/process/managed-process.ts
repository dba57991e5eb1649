import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterExit } from './exit-guard';

const POLL_INTERVAL_MS = 50;

const alive = new Set<ManagedProcess>();

export interface ProcessOptions {
  name: string;
  command: string;
  args: string[];
  /** Laid over this process's environment. An undefined value unsets the variable. */
  env?: NodeJS.ProcessEnv;
  /** Both output streams are appended to it. */
  logFile: string;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export class ProcessError extends Error {
  constructor(
    message: string,
    /** All that the process wrote. */
    readonly output: string,
  ) {
    super(message);
  }
}

/** A child in its own process group, which never outlives this process. */
export class ManagedProcess {
  readonly exited: Promise<Exit>;
  private readonly child: ChildProcess;
  private readonly logStartBytes: number;
  private ending: string | undefined;

  constructor(private readonly options: ProcessOptions) {
    mkdirSync(dirname(options.logFile), { recursive: true });
    const log = openSync(options.logFile, 'a', 0o600);
    this.logStartBytes = fstatSync(log).size;
    this.child = spawn(options.command, options.args, {
      env: { ...process.env, ...options.env },
      detached: true,
      stdio: ['ignore', log, log],
    });
    closeSync(log);

    const release = this.pid === undefined ? undefined : afterExit('kill -KILL "-$1"', String(this.pid));
    this.exited = new Promise((resolve) => {
      this.child.once('error', (error) => {
        this.ending = `could not be run (${error.message})`;
        resolve({ code: null, signal: null });
      });
      this.child.once('exit', (code, signal) => {
        this.ending = `ended with ${signal ?? `exit code ${String(code)}`}`;
        this.killGroup();
        release?.();
        resolve({ code, signal });
      });
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get running(): boolean {
    return this.ending === undefined;
  }

  output(): string {
    return readFileSync(this.options.logFile).subarray(this.logStartBytes).toString();
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  /** Sends `signal`, then SIGKILL if the process outlasts `graceMs`. */
  async stop(signal: NodeJS.Signals = 'SIGTERM', graceMs = 10_000): Promise<Exit> {
    this.signal(signal);
    const deadline = setTimeout(() => this.signal('SIGKILL'), graceMs);
    const exit = await this.exited;
    clearTimeout(deadline);
    return exit;
  }

  /** Polls for a truthy value. Fails if the process ends first, and kills one that takes too long. */
  async waitUntil<T>(probe: () => T | Promise<T>, timeoutMs = 180_000): Promise<NonNullable<T>> {
    const deadline = Date.now() + timeoutMs;
    while (this.running) {
      const value = await probe();
      if (value) return value;
      if (Date.now() > deadline) {
        await this.stop('SIGKILL');
        throw this.failure(`was not ready within ${timeoutMs / 1000} s`);
      }
      await sleep(POLL_INTERVAL_MS);
    }
    throw this.failure();
  }

  /** Waits for exit code 0. */
  async succeeded(): Promise<void> {
    if ((await this.exited).code !== 0) throw this.failure();
  }

  private failure(what = this.ending): ProcessError {
    const output = this.output();
    return new ProcessError(
      `${this.options.name} ${String(what)}. Its log ends:\n${lastLines(output, 15)}`,
      output,
    );
  }

  /** Takes along whatever the process itself had started. */
  private killGroup(): void {
    try {
      if (this.pid !== undefined) process.kill(-this.pid, 'SIGKILL');
    } catch {
      // The group is empty, as it usually is.
    }
  }
}

export function startProcess(options: ProcessOptions): ManagedProcess {
  const started = new ManagedProcess(options);
  alive.add(started);
  void started.exited.then(() => alive.delete(started));
  return started;
}

/** For a program about to exit, so that its children are gone before it is and not a moment after. */
export async function killAllProcesses(): Promise<void> {
  while (alive.size > 0) await Promise.all([...alive].map((child) => child.stop('SIGKILL')));
}

export function lastLines(text: string, count: number): string {
  return text.trimEnd().split('\n').slice(-count).join('\n');
}
