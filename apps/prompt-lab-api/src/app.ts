import { ArtifactSettings } from '@cis/artifact-store';
import { providerUnlessNeeded } from '@cis/flow-runner';
import { ApiSettings, guardRoutes } from '@cis/http';
import { LAUNCHER_SETTINGS } from '@cis/launcher';
import type { AppDefinition } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { ErasureModule } from './erasure/erasure.module';
import { EXPERIMENT_SETTINGS, ExperimentsModule } from './experiments/experiments.module';
import { LabModule } from './lab.module';
import { LabSettings } from './lab.settings';
import { PAGE_ROUTES, PageModule } from './page/page.module';
import { SetsModule } from './sets/sets.module';

@Module({ imports: [LabModule, ExperimentsModule, SetsModule, ErasureModule, PageModule] })
class PromptLabApiModule {}

export const app: AppDefinition = {
  name: 'prompt-lab-api',
  module: PromptLabApiModule,
  settings: [LabSettings, ApiSettings, ...LAUNCHER_SETTINGS, ...EXPERIMENT_SETTINGS],
  unused: providerUnlessNeeded,
  configure: (nest) =>
    guardRoutes(nest, {
      bodyLimit: nest.get(ArtifactSettings).FLOW_ARTIFACT_MAX_DECODED_BYTES,
      openRoutes: PAGE_ROUTES,
    }),
};
