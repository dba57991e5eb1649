import { ArtifactSettings } from '@cis/artifact-store';
import { ApiModule, ApiSettings, guardRoutes } from '@cis/http';
import { LAUNCHER_SETTINGS, LauncherModule } from '@cis/launcher';
import type { AppDefinition } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { DiscoveryController } from './discovery.controller';
import { RunListController } from './run-list.controller';
import { Runs } from './runs';
import { RunsController } from './runs.controller';

@Module({
  imports: [ApiModule, LauncherModule],
  controllers: [RunsController, RunListController, DiscoveryController],
  providers: [Runs],
})
class AnalyzeApiModule {}

export const app: AppDefinition = {
  name: 'analyze-api',
  module: AnalyzeApiModule,
  settings: [ApiSettings, ...LAUNCHER_SETTINGS],
  configure: (nest) =>
    guardRoutes(nest, { bodyLimit: nest.get(ArtifactSettings).FLOW_ARTIFACT_MAX_DECODED_BYTES }),
};
