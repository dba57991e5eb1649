import type { IncomingHttpHeaders } from 'node:http';
import { type FlowRunEnvelope, PROMPT_LAB_PREVIEW_V1 } from '@cis/contracts';
import { CisError, memberAt } from '@cis/contracts/core';
import { Callers, whileConnected } from '@cis/http';
import {
  type ExampleList,
  type ExportSurvey,
  type Preview,
  PROMPT_LAB_API_PATH,
  promptLabOpenApi,
} from '@cis/prompt-lab-contract';
import { Body, Controller, Get, Headers, HttpCode, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { envelopeOf, EXAMPLES } from '../examples/examples';
import { isForm, parseForm } from './bodies';
import { EnvelopeIntake, parseUpload } from './envelope-intake';
import { ExportIntake } from './export-intake';
import { Rendering } from './rendering';

/** These routes start nothing and store nothing. */
@Controller(PROMPT_LAB_API_PATH)
export class PreviewsController {
  constructor(
    private readonly intake: EnvelopeIntake,
    private readonly exports: ExportIntake,
    private readonly rendering: Rendering,
    private readonly callers: Callers,
  ) {}

  @Post('previews')
  @HttpCode(200)
  async preview(
    @Headers() headers: IncomingHttpHeaders,
    @Body() body: Buffer | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Preview> {
    const [tenant, signal] = [this.callers.tenantOf(headers), whileConnected(reply)];
    if (isForm(headers))
      return this.rendering.preview(
        (await this.exports.admit(await parseForm(headers, body), tenant, signal)).request,
      );
    const value = parseUpload(body);
    if (memberAt(value, 'contract_version') === PROMPT_LAB_PREVIEW_V1)
      return this.intake.resolve(value, tenant, signal);
    return this.rendering.preview((await this.intake.admit(value, tenant, signal)).request);
  }

  @Post('whatsapp-exports')
  @HttpCode(200)
  async survey(
    @Headers() headers: IncomingHttpHeaders,
    @Body() body: Buffer | undefined,
  ): Promise<ExportSurvey> {
    return this.exports.survey(await parseForm(headers, body));
  }

  @Get('examples')
  examples(): ExampleList {
    return {
      examples: EXAMPLES.map(({ example_id, title, description }) => ({ example_id, title, description })),
    };
  }

  @Get('examples/:example_id')
  example(@Headers() headers: IncomingHttpHeaders, @Param('example_id') id: string): FlowRunEnvelope {
    const example = EXAMPLES.find(({ example_id }) => example_id === id);
    if (!example) throw new CisError('not_found');
    return envelopeOf(example, this.callers.tenantOf(headers));
  }

  @Get('openapi.json')
  openApi(): object {
    return promptLabOpenApi();
  }
}
