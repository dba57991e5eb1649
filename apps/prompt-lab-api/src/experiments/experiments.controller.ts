import type { IncomingHttpHeaders } from 'node:http';
import { FLOWS } from '@cis/contracts/core';
import { Callers, invalidParameter, whileConnected } from '@cis/http';
import {
  type EvaluationCase,
  type ExperimentRunList,
  type ModelRequestList,
  PROMPT_LAB_API_PATH,
  type PromptVersion,
  PromptVersionDraft,
  type PromptVersionList,
  RunOrder,
  TextList,
  type TextSizeList,
} from '@cis/prompt-lab-contract';
import { Body, Controller, Get, Headers, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { bodyAs } from '../intake/bodies';
import { Snapshots } from '../snapshots/snapshots';
import { evaluationCaseOf } from './evaluation-case';
import { ExperimentRuns } from './experiment-runs';
import { PromptVersions } from './prompt-versions';
import { measureTexts } from './text-sizes';
import { VersionRunner } from './version-runner';

const MAX_TEXTS = 10;

@Controller(PROMPT_LAB_API_PATH)
export class ExperimentsController {
  constructor(
    private readonly callers: Callers,
    private readonly snapshots: Snapshots,
    private readonly versions: PromptVersions,
    private readonly runner: VersionRunner,
    private readonly runs: ExperimentRuns,
  ) {}

  @Get('versions')
  async listVersions(@Headers() headers: IncomingHttpHeaders): Promise<PromptVersionList> {
    return { versions: await this.versions.list(this.callers.tenantOf(headers)) };
  }

  @Post('versions')
  saveVersion(
    @Headers() headers: IncomingHttpHeaders,
    @Body() body: Buffer | undefined,
  ): Promise<PromptVersion> {
    return this.versions.save(bodyAs(PromptVersionDraft, body), this.callers.tenantOf(headers));
  }

  @Post('text-sizes')
  @HttpCode(200)
  async measure(
    @Body() body: Buffer | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TextSizeList> {
    const { texts } = bodyAs(TextList, body);
    if (texts.length > MAX_TEXTS) throw invalidParameter('texts', `must have at most ${MAX_TEXTS} items`);
    return { sizes: await measureTexts(texts, whileConnected(reply)) };
  }

  @Get('snapshots/:snapshot_id/requests')
  async requests(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
    @Query('version_id') versionId: string | undefined,
  ): Promise<ModelRequestList> {
    const tenant = this.callers.tenantOf(headers);
    const content = await this.snapshots.content(snapshotId, tenant);
    const [version] = versionId === undefined ? [] : await this.versions.find([versionId], tenant);
    return { requests: version ? this.runner.requests(content, version) : content.preview.requests };
  }

  @Post('snapshots/:snapshot_id/runs')
  @HttpCode(202)
  async startRuns(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
    @Body() body: Buffer | undefined,
  ): Promise<ExperimentRunList> {
    return {
      runs: await this.runs.start(snapshotId, bodyAs(RunOrder, body), this.callers.tenantOf(headers)),
    };
  }

  @Get('snapshots/:snapshot_id/runs')
  async listRuns(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
  ): Promise<ExperimentRunList> {
    return { runs: await this.runs.list(snapshotId, this.callers.tenantOf(headers)) };
  }

  @Post('snapshots/:snapshot_id/runs/stop')
  @HttpCode(204)
  stopRuns(@Headers() headers: IncomingHttpHeaders, @Param('snapshot_id') snapshotId: string): Promise<void> {
    return this.runs.stop(snapshotId, this.callers.tenantOf(headers));
  }

  @Get('snapshots/:snapshot_id/evaluation-case')
  async exportCase(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
    @Query('flow') named: unknown,
  ): Promise<EvaluationCase> {
    const tenant = this.callers.tenantOf(headers);
    const { source_flow } = await this.snapshots.find(snapshotId, tenant);
    const flow = FLOWS.find((known) => known === (named ?? source_flow));
    if (!flow) throw invalidParameter('flow', `must be one of: ${FLOWS.join(', ')}`);
    return evaluationCaseOf(snapshotId, await this.snapshots.content(snapshotId, tenant), flow);
  }
}
