import type { IncomingHttpHeaders } from 'node:http';
import { Callers, waitMs, whileConnected, wholeNumber } from '@cis/http';
import {
  type ConversationList,
  type MessagePage,
  PAGE_SIZE,
  type Preview,
  PROMPT_LAB_API_PATH,
  type Snapshot,
  type SnapshotList,
  type SnapshotProgress,
} from '@cis/prompt-lab-contract';
import { Body, Controller, Delete, Get, Headers, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { isForm, parseForm } from '../intake/bodies';
import { EnvelopeIntake, parseUpload } from '../intake/envelope-intake';
import { ExportIntake } from '../intake/export-intake';
import { conversationsOf, messagesOf, type Range } from './browsing';
import { Snapshots } from './snapshots';

type Parameters = Record<string, unknown>;

const MAX_VERSION = 1_000_000;

const rangeOf = ({ offset, limit }: Parameters): Range => ({
  offset: wholeNumber(offset, 'offset'),
  limit: wholeNumber(limit, 'limit', { min: 1, max: PAGE_SIZE.maximum, fallback: PAGE_SIZE.default }),
});

@Controller(`${PROMPT_LAB_API_PATH}/snapshots`)
export class SnapshotsController {
  constructor(
    private readonly snapshots: Snapshots,
    private readonly intake: EnvelopeIntake,
    private readonly exports: ExportIntake,
    private readonly callers: Callers,
  ) {}

  @Post()
  async prepare(
    @Headers() headers: IncomingHttpHeaders,
    @Query() query: Parameters,
    @Body() body: Buffer | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const wait = { ms: waitMs(query.wait) ?? 0, signal: whileConnected(reply) };
    const version =
      query.version === 'latest'
        ? 'latest'
        : wholeNumber(query.version, 'version', { min: 1, max: MAX_VERSION });
    const tenant = this.callers.tenantOf(headers);
    const submission = isForm(headers)
      ? await this.exports.admit(await parseForm(headers, body), tenant, wait.signal)
      : await this.intake.admit(parseUpload(body), tenant, wait.signal);
    const snapshot = await this.snapshots.prepare(submission, version, wait);
    await reply
      .status(snapshot.status === 'pending' ? 202 : 200)
      .header('location', `${PROMPT_LAB_API_PATH}/snapshots/${snapshot.snapshot_id}`)
      .send(snapshot);
  }

  @Get()
  list(@Headers() headers: IncomingHttpHeaders, @Query() query: Parameters): Promise<SnapshotList> {
    return this.snapshots.list(this.callers.tenantOf(headers), rangeOf(query));
  }

  @Get(':snapshot_id')
  read(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
    @Query('wait') seconds: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Snapshot> {
    const wait = { ms: waitMs(seconds) ?? 0, signal: whileConnected(reply) };
    return this.snapshots.find(id, this.callers.tenantOf(headers), wait);
  }

  @Get(':snapshot_id/progress')
  progress(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
  ): Promise<SnapshotProgress> {
    return this.snapshots.progress(id, this.callers.tenantOf(headers));
  }

  @Get(':snapshot_id/conversations')
  async conversations(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
  ): Promise<ConversationList> {
    return conversationsOf(await this.snapshots.content(id, this.callers.tenantOf(headers)));
  }

  @Get(':snapshot_id/conversations/:conversation_index/messages')
  async messages(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
    @Param('conversation_index') place: string,
    @Query() query: Parameters,
  ): Promise<MessagePage> {
    const [index, range] = [wholeNumber(place, 'conversation_index'), rangeOf(query)];
    return messagesOf(await this.snapshots.content(id, this.callers.tenantOf(headers)), index, range);
  }

  @Get(':snapshot_id/preview')
  async preview(@Headers() headers: IncomingHttpHeaders, @Param('snapshot_id') id: string): Promise<Preview> {
    return (await this.snapshots.content(id, this.callers.tenantOf(headers))).preview;
  }

  @Delete(':snapshot_id')
  async purge(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const finished = await this.snapshots.purge(id, this.callers.tenantOf(headers));
    await reply.status(finished ? 204 : 202).send();
  }
}
