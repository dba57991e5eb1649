import { join } from 'node:path';
import { ensureFfmpeg, nativeRuntime, startServers } from '@cis/stack';
import {
  addressesOf,
  attachmentSettings,
  enabledAppNames,
  localSettings,
  provision,
  serverSettings,
  superviseApp,
  type generateSecrets,
  type Settings,
} from '@cis/stack/system';
import { chooseModel, type ModelChoice } from './model-choice';
import { settingsInEnvironment } from './overrides';
import { chooseSpeech } from './speech-choice';

const URL_VARIABLES: Partial<Settings> = {
  'analyze-api': 'ANALYZE_API_URL',
  'prompt-lab-api': 'PROMPT_LAB_URL',
};

export interface LocalSystemOptions {
  directory: string;
  durable: boolean;
  scripted: boolean;
  /** False where no recording will come, which spares the start of Whisper. */
  sound?: boolean;
  secrets: ReturnType<typeof generateSecrets>;
  /** Laid over the usual settings, and under those of the environment. */
  settings?: Settings;
}

export interface LocalSystem extends AsyncDisposable {
  settings: Settings;
  urls: Settings;
  model: Pick<ModelChoice, 'notice' | 'writer'>;
}

/** Starts the servers, a model and every app, and returns when all are ready. A failure leaves the clean-up to `exit`. */
export async function startLocalSystem(options: LocalSystemOptions): Promise<LocalSystem> {
  const { directory, durable, secrets } = options;
  const overrides = settingsInEnvironment(process.env);
  const credentials = {
    accessKeyId: overrides.FLOW_ARTIFACTS_ACCESS_KEY_ID ?? 'cis-local',
    secretAccessKey: overrides.FLOW_ARTIFACTS_SECRET_ACCESS_KEY ?? secrets.FLOW_ARTIFACTS_SECRET_ACCESS_KEY,
  };
  const started = new AsyncDisposableStack();

  console.error('Starting Kafka, Temporal and S3');
  const servers = started.use(
    await startServers(nativeRuntime, ['kafka', 'temporal', 's3'], { directory, durable, credentials }),
  );
  const ffmpeg = await ensureFfmpeg();
  const model = started.use(await chooseModel(options.scripted, overrides));
  const speech = started.use(await chooseSpeech({ ...model.settings, ...overrides }, options.sound));
  const local = { ...localSettings(directory), ...serverSettings(addressesOf(servers, credentials)) };
  const settings = {
    ...secrets,
    ...local,
    ...attachmentSettings({ ...local, ...overrides }),
    ...ffmpeg,
    ...model.settings,
    ...speech.settings,
    ...options.settings,
    ...overrides,
  };

  console.error('Creating the topics, the namespace and the bucket');
  await provision(settings, { partitions: 1, replicationFactor: 1, topicRetentionDays: 7 });

  const names = enabledAppNames(settings);
  console.error(`Starting ${names.length} apps`);
  const urls: Settings = model.scriptedProviderUrl
    ? { SCRIPTED_PROVIDER_URL: model.scriptedProviderUrl }
    : {};
  const apps = await Promise.all(
    names.map(async (name) => {
      const app = await superviseApp({
        name,
        env: settings,
        logFile: join(directory, 'logs', `${name}.log`),
      });
      if (URL_VARIABLES[name]) urls[URL_VARIABLES[name]] = app.url;
      return app;
    }),
  );
  started.defer(async () => {
    await Promise.all(apps.map(async (app) => app[Symbol.asyncDispose]()));
  });

  return { settings, urls, model, [Symbol.asyncDispose]: () => started.disposeAsync() };
}
