import { ArtifactSettings } from '@cis/artifact-store';
import { LAUNCHER_SETTINGS, LauncherModule } from '@cis/launcher';
import type { AppDefinition } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { ApiSettings } from './api.settings';
import { Callers } from './callers';
import { DiscoveryController } from './discovery.controller';
import { ProblemFilter } from './problem.filter';
import { Runs } from './runs';
import { RunsController } from './runs.controller';

const OPEN_ROUTES = ['/healthz', '/readyz', '/metrics'];

@Module({
  imports: [LauncherModule],
  controllers: [RunsController, DiscoveryController],
  providers: [Callers, Runs, { provide: APP_FILTER, useClass: ProblemFilter }],
})
class AnalyzeApiModule {}

export const app: AppDefinition = {
  name: 'analyze-api',
  module: AnalyzeApiModule,
  settings: [ApiSettings, ...LAUNCHER_SETTINGS],
  configure(nest) {
    const fastify = nest.getHttpAdapter().getInstance();
    const callers = nest.get(Callers);
    // A hook rather than a guard, so that a stranger's body is never read.
    fastify.addHook('onRequest', (request, _reply, done) => {
      if (!OPEN_ROUTES.includes(request.routeOptions.url ?? '')) callers.authenticate(request.headers);
      done();
    });
    // The bytes go to the same parser as a Kafka record's, whatever type the caller declared.
    const bodyLimit = nest.get(ArtifactSettings).FLOW_ARTIFACT_MAX_DECODED_BYTES;
    fastify.removeAllContentTypeParsers();
    fastify.addContentTypeParser('*', { parseAs: 'buffer', bodyLimit }, (_request, body, done) =>
      done(null, body),
    );
  },
};
