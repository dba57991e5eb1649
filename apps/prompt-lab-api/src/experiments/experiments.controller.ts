import type { IncomingHttpHeaders } from 'node:http';
import { FLOWS } from '@cis/contracts/core';
import { Callers, invalidParameter, whileConnected } from '@cis/http';
import {
  type EvaluationCase,
  type ModelRequestList,
  PROMPT_LAB_API_PATH,
  type PromptFileList,
  type PromptVersion,
  PromptVersionDraft,
  type PromptVersionList,
  TextList,
  type TextSizeList,
} from '@cis/prompt-lab-contract';
import { changedPromptFiles } from '@cis/reports';
import {
  Body,
  Controller,
  Delete,
  Get,
  Headers,
  HttpCode,
  Param,
  Post,
  Put,
  Query,
  Res,
} from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { bodyAs } from '../intake/bodies';
import { Notes } from '../repository/notes';
import { Snapshots } from '../snapshots/snapshots';
import { evaluationCaseOf } from './evaluation-case';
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
    private readonly notes: Notes,
  ) {}

  @Get('versions')
  listVersions(@Headers() headers: IncomingHttpHeaders): Promise<PromptVersionList> {
    return this.versions.list(this.callers.tenantOf(headers));
  }

  @Post('versions')
  saveVersion(
    @Headers() headers: IncomingHttpHeaders,
    @Body() body: Buffer | undefined,
  ): Promise<PromptVersion> {
    return this.versions.save(bodyAs(PromptVersionDraft, body), this.callers.tenantOf(headers));
  }

  @Put('versions/:version_id/archived')
  @HttpCode(204)
  archive(@Headers() headers: IncomingHttpHeaders, @Param('version_id') id: string): Promise<void> {
    return this.versions.setArchived(id, true, this.callers.tenantOf(headers));
  }

  @Delete('versions/:version_id/archived')
  @HttpCode(204)
  restore(@Headers() headers: IncomingHttpHeaders, @Param('version_id') id: string): Promise<void> {
    return this.versions.setArchived(id, false, this.callers.tenantOf(headers));
  }

  @Get('versions/:version_id/prompt-files')
  async promptFiles(
    @Headers() headers: IncomingHttpHeaders,
    @Param('version_id') id: string,
  ): Promise<PromptFileList> {
    const { flow, prompt_text } = await this.versions.findOne(id, this.callers.tenantOf(headers));
    const { files, standsAlone } = changedPromptFiles(flow, prompt_text);
    return { files, stands_alone: standsAlone };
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
    const content = await this.snapshots.content(snapshotId, tenant);
    return evaluationCaseOf(snapshotId, content, flow, (await this.notes.labels(snapshotId)).labels);
  }
}
