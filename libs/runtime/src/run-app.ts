import 'reflect-metadata';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type DynamicModule, type LoggerService, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import {
  type AppDefinition,
  describeAppSettings,
  loadAppSettings,
  settingsClassesOf,
} from './app-definition';
import { Capabilities } from './capabilities';
import { Health } from './health';
import { httpAdapter } from './http-adapter';
import { Lifecycle } from './lifecycle';
import { errorFields, Logger } from './logger';
import { Metrics } from './metrics';
import { observeHttp } from './observe-http';
import { ProbesController } from './probes.controller';
import { exposeProcess } from './process-metrics';
import { Quiesce } from './quiesce';
import { FeatureSettings } from './settings/feature.settings';
import { SettingsError, type SettingsReader } from './settings/load-settings';
import { PrivacySettings } from './settings/privacy.settings';
import { TopicSettings } from './settings/topic.settings';
import { ProcessSettings } from './settings/process.settings';
import { closeStalledConnections } from './stalled-connections';
import { startTracing } from './tracing/start-tracing';
import { TracingSettings } from './tracing/tracing.settings';

/** This is EX_CONFIG, which says that a restart will not help until the settings change. */
const EXIT_BAD_SETTINGS = 78;

@Module({})
class RuntimeModule {}

function rootModule(
  definition: AppDefinition,
  read: SettingsReader,
  logger: Logger,
  lifecycle: Lifecycle,
  metrics: Metrics,
): DynamicModule {
  const health = new Health();
  health.watch('process', { ready: () => !lifecycle.stopping.aborted });
  const providers = [
    ...settingsClassesOf(definition).map((settingsClass) => ({
      provide: settingsClass,
      useValue: read(settingsClass),
    })),
    { provide: Logger, useValue: logger },
    { provide: Lifecycle, useValue: lifecycle },
    { provide: Health, useValue: health },
    { provide: Metrics, useValue: metrics },
    { provide: Quiesce, useValue: new Quiesce(read(ProcessSettings).CIS_QUIESCE_MARKER_PATH) },
    Capabilities,
  ];
  return {
    module: RuntimeModule,
    global: true,
    imports: [definition.module],
    controllers: [ProbesController],
    providers,
    exports: providers,
  };
}

/** Nest logs the messages of errors that it catches, and those can quote a request. */
function frameworkLogger(logger: Logger): LoggerService {
  const ignore = () => undefined;
  return {
    log: ignore,
    warn: ignore,
    error: (error: unknown) => logger.error('framework_error', errorFields(error)),
  };
}

async function serve(definition: AppDefinition): Promise<number> {
  const read = loadAppSettings(definition);
  const { HTTP_HOST, HTTP_PORT, HTTP_REQUEST_TIMEOUT_SECONDS, LOG_LEVEL } = read(ProcessSettings);
  const logger = Logger.create(definition.name, LOG_LEVEL);
  const lifecycle = new Lifecycle(logger);
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => lifecycle.stop(signal));
  // Node's own report of a crash would print the error's message.
  process.on('uncaughtException', (error) => {
    logger.error('app_crashed', errorFields(error));
    process.exit(1);
  });

  const metrics = new Metrics();
  const stopTracing = await startTracing(definition.name, read(TracingSettings), metrics, logger);
  const app = await NestFactory.create<NestFastifyApplication>(
    rootModule(definition, read, logger, lifecycle, metrics),
    httpAdapter(HTTP_REQUEST_TIMEOUT_SECONDS, logger),
    { logger: frameworkLogger(logger), abortOnError: false, bodyParser: false },
  );
  const capabilitiesDigest = app.get(Capabilities).manifest.digest;
  exposeProcess(metrics, {
    app: definition.name,
    capabilitiesDigest,
    health: app.get(Health),
    quiesce: app.get(Quiesce),
  });
  // This comes before the app's own hooks, so that a call which they refuse is counted too.
  observeHttp(app.getHttpAdapter().getInstance(), metrics);
  closeStalledConnections(app.getHttpAdapter().getInstance());
  await definition.configure?.(app);
  await app.listen(HTTP_PORT, HTTP_HOST);
  await app.startAllMicroservices();
  logger.info('app_started', {
    port: (app.getHttpServer().address() as AddressInfo).port,
    capabilities_digest: capabilitiesDigest,
  });

  if (!lifecycle.stopping.aborted) await once(lifecycle.stopping, 'abort');
  await app.close();
  await stopTracing();
  logger.info('app_stopped');
  return lifecycle.exitCode;
}

async function print(value: unknown): Promise<number> {
  await new Promise((resolve) => process.stdout.write(`${JSON.stringify(value)}\n`, resolve));
  return 0;
}

async function main(definition: AppDefinition): Promise<number> {
  if (process.argv.includes('--describe-settings')) return print(describeAppSettings(definition));
  if (!process.argv.includes('--check-settings')) return serve(definition);
  const read = loadAppSettings(definition);
  return print({
    capabilities_digest: new Capabilities(read(FeatureSettings), read(PrivacySettings), read(TopicSettings))
      .manifest.digest,
  });
}

/** Checks the settings, starts the service, waits for a signal or a fault, then drains and exits. */
export function runApp(definition: AppDefinition): void {
  main(definition).then(
    (exitCode) => process.exit(exitCode),
    (error: unknown) => {
      const logger = Logger.create(definition.name, 'error');
      if (error instanceof SettingsError) {
        logger.error('settings_invalid', { problems: error.problems });
        process.exit(EXIT_BAD_SETTINGS);
      }
      logger.error('app_failed', errorFields(error));
      process.exit(1);
    },
  );
}
