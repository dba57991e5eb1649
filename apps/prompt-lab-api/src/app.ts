import { ArtifactSettings } from '@cis/artifact-store';
import { ReportSettings } from '@cis/flow-runner';
import { ApiSettings, guardRoutes } from '@cis/http';
import { LAUNCHER_SETTINGS } from '@cis/launcher';
import type { AppDefinition } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { LabModule } from './lab.module';
import { LabSettings } from './lab.settings';

@Module({ imports: [LabModule] })
class PromptLabApiModule {}

export const app: AppDefinition = {
  name: 'prompt-lab-api',
  module: PromptLabApiModule,
  settings: [LabSettings, ApiSettings, ...LAUNCHER_SETTINGS, ReportSettings],
  configure: (nest) =>
    guardRoutes(nest, {
      bodyLimit: nest.get(ArtifactSettings).FLOW_ARTIFACT_MAX_DECODED_BYTES,
      openRoutes: [],
    }),
};
