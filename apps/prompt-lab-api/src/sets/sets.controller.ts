import type { IncomingHttpHeaders } from 'node:http';
import { Callers, idHeader, whileConnected } from '@cis/http';
import {
  PROMPT_LAB_API_PATH,
  SetAddition,
  type SetDetails,
  SetDraft,
  type SetEstimate,
  type SetList,
  type SetProgress,
  SetRunOrder,
  type SetScorecard,
  type ShippedDayList,
} from '@cis/prompt-lab-contract';
import { Body, Controller, Delete, Get, Headers, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { bodyAs } from '../intake/bodies';
import { DaySets } from './day-sets';
import { SetRuns } from './set-runs';
import { ShippedDays } from './shipped-days';

@Controller(PROMPT_LAB_API_PATH)
export class SetsController {
  constructor(
    private readonly callers: Callers,
    private readonly shipped: ShippedDays,
    private readonly sets: DaySets,
    private readonly runs: SetRuns,
  ) {}

  @Get('shipped-days')
  shippedDays(): ShippedDayList {
    return { days: this.shipped.list() };
  }

  @Get('sets')
  async list(@Headers() headers: IncomingHttpHeaders): Promise<SetList> {
    return { sets: await this.sets.list(this.callers.tenantOf(headers)) };
  }

  @Post('sets')
  create(@Headers() headers: IncomingHttpHeaders, @Body() body: Buffer | undefined): Promise<SetDetails> {
    return this.sets.create(bodyAs(SetDraft, body).name, this.callers.tenantOf(headers));
  }

  @Get('sets/:set_id')
  read(@Headers() headers: IncomingHttpHeaders, @Param('set_id') id: string): Promise<SetDetails> {
    return this.sets.details(id, this.callers.tenantOf(headers));
  }

  @Delete('sets/:set_id')
  @HttpCode(204)
  delete(@Headers() headers: IncomingHttpHeaders, @Param('set_id') id: string): Promise<void> {
    return this.sets.delete(id, this.callers.tenantOf(headers));
  }

  @Post('sets/:set_id/days')
  @HttpCode(200)
  add(
    @Headers() headers: IncomingHttpHeaders,
    @Param('set_id') id: string,
    @Body() body: Buffer | undefined,
  ): Promise<SetDetails> {
    return this.sets.add(id, bodyAs(SetAddition, body), this.callers.tenantOf(headers));
  }

  @Delete('sets/:set_id/days/:snapshot_id')
  @HttpCode(204)
  remove(
    @Headers() headers: IncomingHttpHeaders,
    @Param('set_id') id: string,
    @Param('snapshot_id') snapshotId: string,
  ): Promise<void> {
    return this.sets.remove(id, snapshotId, this.callers.tenantOf(headers));
  }

  @Post('sets/:set_id/estimate')
  @HttpCode(200)
  estimate(
    @Headers() headers: IncomingHttpHeaders,
    @Param('set_id') id: string,
    @Body() body: Buffer | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SetEstimate> {
    return this.runs.estimate(
      id,
      bodyAs(SetRunOrder, body),
      this.callers.tenantOf(headers),
      whileConnected(reply),
    );
  }

  @Post('sets/:set_id/runs')
  @HttpCode(202)
  start(
    @Headers() headers: IncomingHttpHeaders,
    @Param('set_id') id: string,
    @Body() body: Buffer | undefined,
  ): Promise<SetProgress> {
    const caller = {
      tenant: this.callers.tenantOf(headers),
      idempotencyKey: idHeader(headers, 'Idempotency-Key'),
    };
    return this.runs.start(id, bodyAs(SetRunOrder, body), caller);
  }

  @Get('sets/:set_id/runs')
  progress(@Headers() headers: IncomingHttpHeaders, @Param('set_id') id: string): Promise<SetProgress> {
    return this.runs.progress(id, this.callers.tenantOf(headers));
  }

  @Post('sets/:set_id/runs/stop')
  @HttpCode(204)
  stop(
    @Headers() headers: IncomingHttpHeaders,
    @Param('set_id') id: string,
    @Query('batch_id') batchId: string | undefined,
  ): Promise<void> {
    return this.runs.stop(id, batchId, this.callers.tenantOf(headers));
  }

  @Get('sets/:set_id/scorecard')
  scorecard(
    @Headers() headers: IncomingHttpHeaders,
    @Param('set_id') id: string,
    @Query('version_ids') ids: string | string[] = [],
  ): Promise<SetScorecard> {
    const versionIds = [ids].flat().flatMap((list) => list.split(','));
    return this.runs.scorecard(id, versionIds, this.callers.tenantOf(headers));
  }
}
