import type { IncomingHttpHeaders } from 'node:http';
import { CisError } from '@cis/contracts/core';
import { Callers, idHeader } from '@cis/http';
import { type ExperimentRunList, PROMPT_LAB_API_PATH, RunOrder } from '@cis/prompt-lab-contract';
import { Body, Controller, Get, Headers, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { PromptVersions } from '../experiments/prompt-versions';
import { VersionRunner } from '../experiments/version-runner';
import { bodyAs } from '../intake/bodies';
import { Snapshots } from '../snapshots/snapshots';
import { RunResults } from './run-results';
import { SnapshotRuns } from './snapshot-runs';

@Controller(`${PROMPT_LAB_API_PATH}/snapshots/:snapshot_id/runs`)
export class RunsController {
  constructor(
    private readonly callers: Callers,
    private readonly snapshots: Snapshots,
    private readonly versions: PromptVersions,
    private readonly runner: VersionRunner,
    private readonly runs: SnapshotRuns,
    private readonly results: RunResults,
  ) {}

  @Post()
  @HttpCode(202)
  async start(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
    @Body() body: Buffer | undefined,
  ): Promise<ExperimentRunList> {
    const caller = {
      tenant: this.callers.tenantOf(headers),
      idempotencyKey: idHeader(headers, 'Idempotency-Key'),
    };
    return { runs: await this.runs.start(snapshotId, bodyAs(RunOrder, body), caller) };
  }

  @Get()
  async list(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
  ): Promise<ExperimentRunList> {
    return { runs: await this.runs.list(snapshotId, this.callers.tenantOf(headers)) };
  }

  @Post('stop')
  @HttpCode(204)
  stop(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
    @Query('batch_id') batchId: string | undefined,
  ): Promise<void> {
    return this.runs.stop(snapshotId, batchId, this.callers.tenantOf(headers));
  }

  @Get(':run_id/guardian-page')
  async guardianPage(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') snapshotId: string,
    @Param('run_id') runId: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const content = await this.snapshots.content(snapshotId, this.callers.tenantOf(headers));
    const run = await this.results.find(snapshotId, runId);
    const page = run && this.runner.guardianPage(content, await this.versions.get(run.version_id), run);
    if (!page) throw new CisError('not_found');
    await reply.type('text/html; charset=utf-8').send(page);
  }
}
