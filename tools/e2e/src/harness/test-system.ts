import { join } from 'node:path';
import { S3Client } from '@aws-sdk/client-s3';
import type { Client } from '@temporalio/client';
import { settingsFrom } from '@cis/runtime';
import type { Server } from '@cis/stack';
import type { Settings } from '@cis/stack/system';
import { createTemporalClient, TemporalSettings } from '@cis/temporal-connection';
import { TestApp } from './test-app';
import { TestProvider } from './test-provider';
import { TestTopics } from './test-topics';

export type OwnServers = Record<'kafka' | 'temporal' | 's3', Server>;

interface SystemParts {
  settings: Settings;
  appEnv: Record<string, NodeJS.ProcessEnv>;
  directory: string;
  providerUrl: string;
  servers: OwnServers | undefined;
  started: AsyncDisposable;
}

export class TestSystem extends TestTopics implements AsyncDisposable {
  readonly provider: TestProvider;
  readonly temporal: Client;
  readonly s3: S3Client;
  readonly bucket: string;
  /** A private folder that goes with the system. */
  readonly directory: string;
  private readonly apps: TestApp[] = [];
  private replicasStarted = 0;

  constructor(private readonly parts: SystemParts) {
    super(parts.settings);
    const { FLOW_ARTIFACTS_ACCESS_KEY_ID = '', FLOW_ARTIFACTS_SECRET_ACCESS_KEY = '' } = parts.settings;
    this.directory = parts.directory;
    this.provider = new TestProvider(parts.providerUrl, () => this.evidence());
    this.temporal = createTemporalClient(settingsFrom(TemporalSettings, parts.settings));
    this.bucket = String(parts.settings.FLOW_ARTIFACTS_BUCKET);
    this.s3 = new S3Client({
      endpoint: parts.settings.FLOW_ARTIFACTS_ENDPOINT,
      region: 'us-east-1',
      forcePathStyle: true,
      credentials: {
        accessKeyId: FLOW_ARTIFACTS_ACCESS_KEY_ID,
        secretAccessKey: FLOW_ARTIFACTS_SECRET_ACCESS_KEY,
      },
    });
  }

  get servers(): OwnServers {
    if (!this.parts.servers) throw new Error('Only a system with ownServers may stop its servers.');
    return this.parts.servers;
  }

  /** The app's first replica. */
  app(name: string): TestApp {
    const app = this.apps.find((candidate) => candidate.name === name);
    if (!app) throw new Error(`${name} was not started in this system.`);
    return app;
  }

  /** Starts one more replica. */
  async startApp(
    name: string,
    { env, waitUntilReady = true }: { env?: NodeJS.ProcessEnv; waitUntilReady?: boolean } = {},
  ): Promise<TestApp> {
    const logFile = join(this.directory, 'logs', `${name}-${++this.replicasStarted}.log`);
    const settings = { ...this.settings, ...this.parts.appEnv[name], ...env };
    const app = await TestApp.start({ name, env: settings, logFile }, waitUntilReady);
    this.apps.push(app);
    return app;
  }

  async stop(): Promise<void> {
    await Promise.all(this.apps.map((app) => app.kill()));
    this.s3.destroy();
    await Promise.all([this.closeTopics(), this.temporal.connection.close()]).finally(() =>
      this.parts.started[Symbol.asyncDispose](),
    );
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  protected evidence(): string {
    return this.apps.map((app) => app.logTail()).join('\n');
  }
}
