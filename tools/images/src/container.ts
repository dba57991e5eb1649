import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { startProcess, type Exit, type ManagedProcess } from '@cis/stack';
import type { Settings } from '@cis/stack/system';

export interface ImageConfig {
  User: string;
  Env: string[];
  Entrypoint: string[];
  WorkingDir: string;
  Labels: Record<string, string>;
  Healthcheck?: { Test: string[] };
}

async function buildah(...args: string[]): Promise<string> {
  return (await promisify(execFile)('buildah', args)).stdout.trim();
}

/**
 * Runs a built image as a strict platform would, with no engine: the image's own user and entry point, a read-only
 * root, a /tmp that executes nothing, no capabilities, and a process table of its own. It shares the host's network.
 */
export class Container implements AsyncDisposable {
  private running: ManagedProcess | undefined;
  private environment: string[] = [];

  private constructor(
    private readonly id: string,
    /** The image's files, as the host sees them. */
    readonly root: string,
    readonly config: ImageConfig,
  ) {}

  static async from(name: string): Promise<Container> {
    const { CIS_IMAGE_REPOSITORY = 'wardian-cis', CIS_IMAGE_TAG = 'local' } = process.env;
    const id = await buildah('from', '--pull-never', `${CIS_IMAGE_REPOSITORY}/${name}:${CIS_IMAGE_TAG}`);
    const { Docker } = JSON.parse(await buildah('inspect', id)) as { Docker: { config: ImageConfig } };
    return new Container(id, await buildah('mount', id), Docker.config);
  }

  start(settings: Settings, logFile: string, args: string[] = []): ManagedProcess {
    this.environment = [...this.config.Env, ...Object.entries(settings).map((entry) => entry.join('='))];
    const sandbox = [
      ...['--ro-bind', this.root, '/', '--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
      ...[
        '--perms',
        '1777',
        '--tmpfs',
        '/tmp',
        '--unshare-pid',
        '--as-pid-1',
        '--chdir',
        this.config.WorkingDir,
      ],
      ...['/bin/sh', '-c', '/bin/mount -o remount,bind,noexec /tmp && exec "$@"', 'sh'],
    ];
    const program = this.asImageUser([...this.config.Entrypoint, ...args]);
    this.running = startProcess({ name: this.id, command: 'bwrap', args: [...sandbox, ...program], logFile });
    return this.running;
  }

  /** Like `docker exec`. */
  exec(...command: string[]): { status: number | null; stdout: string } {
    const inside = ['--target', String(this.firstPid()), '--mount', '--pid', '--root', '--wd'];
    return spawnSync('nsenter', [...inside, ...this.asImageUser(command)], { encoding: 'utf8' });
  }

  checkHealth(): { status: number | null; stdout: string } {
    const [, ...command] = this.config.Healthcheck?.Test ?? [];
    if (command.length === 0) throw new Error(`${this.id} has no health check`);
    return this.exec(...command);
  }

  /** Like `docker stop`: only the container's first process is told. */
  async terminate(): Promise<Exit | undefined> {
    process.kill(this.firstPid(), 'SIGTERM');
    return this.running?.exited;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.running?.stop('SIGKILL');
    await buildah('rm', this.id);
  }

  private asImageUser(command: string[]): string[] {
    const [uid = '', gid = ''] = this.config.User.split(':');
    const drop = ['--clear-groups', '--no-new-privs', '--bounding-set=-all', '--inh-caps=-all'];
    const user = ['/usr/bin/setpriv', `--reuid=${uid}`, `--regid=${gid}`, ...drop];
    return [...user, '/usr/bin/env', '-i', ...this.environment, ...command];
  }

  private firstPid(): number {
    const pid = this.running?.running ? this.running.pid : undefined;
    const child = pid && Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
    if (!child) throw new Error(`${this.id} is not running`);
    return child;
  }
}
