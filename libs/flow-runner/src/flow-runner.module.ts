import { ModelGateway, OpenRouterSettings } from '@cis/model-gateway';
import { Module } from '@nestjs/common';
import { ContentTrustSettings } from './content-trust.settings';
import { FlowRunner } from './flow-runner';
import { ReportSettings } from './report.settings';

/** What an app that imports FlowRunnerModule lists among its settings. */
export const REPORT_SETTINGS = [ReportSettings, ContentTrustSettings, OpenRouterSettings];

@Module({ providers: [ModelGateway, FlowRunner], exports: [FlowRunner, ModelGateway] })
export class FlowRunnerModule {}
