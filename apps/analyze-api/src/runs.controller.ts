import type { IncomingHttpHeaders } from 'node:http';
import type { RunDocument } from '@cis/contracts';
import { Body, Controller, Get, Header, Headers, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Callers } from './callers';
import { idHeader, waitMs } from './parameters';
import { Runs } from './runs';

/** Aborts when the caller hangs up. That ends a wait, never a run. */
function whileConnected(reply: FastifyReply): AbortSignal {
  const connection = new AbortController();
  reply.raw.once('close', () => connection.abort());
  return connection.signal;
}

@Controller()
export class RunsController {
  constructor(
    private readonly runs: Runs,
    private readonly callers: Callers,
  ) {}

  @Post('analyze')
  @Header('cache-control', 'no-store')
  async analyze(
    @Headers() headers: IncomingHttpHeaders,
    @Query('wait') wait: unknown,
    @Body() body: Buffer | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const [tenantId = '', patienceMs, signal] = [
      this.callers.tenantOf(headers),
      waitMs(wait),
      whileConnected(reply),
    ];
    const run = await this.runs.launch(body, tenantId, idHeader(headers, 'Idempotency-Key'), signal);
    const document = patienceMs === undefined ? undefined : await this.runs.document(run, patienceMs, signal);
    await reply
      .status(document && document.status !== 'running' ? 200 : 202)
      .header('location', `/runs/${run.id}`)
      .send(document ?? { run_id: run.id, status: run.status });
  }

  @Get('runs/:run_id')
  @Header('cache-control', 'no-store')
  async read(
    @Headers() headers: IncomingHttpHeaders,
    @Param('run_id') runId: string,
    @Query('wait') wait: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDocument> {
    const [patienceMs = 0, signal] = [waitMs(wait), whileConnected(reply)];
    return this.runs.document(
      await this.runs.find(runId, this.callers.tenantOf(headers)),
      patienceMs,
      signal,
    );
  }
}
