import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CisError } from '@cis/contracts/core';
import { GUARDIAN_PAGE_STYLE_SOURCE } from '@cis/guardian-page';
import { PROMPT_LAB_PAGE_PATH } from '@cis/prompt-lab-contract';
import { Controller, Get, Module, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** These routes need no token: they hold no data, and a browser cannot send one when it navigates. */
export const PAGE_ROUTES = ['', '/', '/assets/:name'].map((route) => PROMPT_LAB_PAGE_PATH + route);

const ASSET_TYPES = new Map([
  ['main.js', 'text/javascript; charset=utf-8'],
  ['main.css', 'text/css; charset=utf-8'],
  ['icon.svg', 'image/svg+xml'],
]);

const HEADERS = {
  // The page shows what strangers wrote. Were some of it ever taken for markup, it could neither run nor call out.
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' ${GUARDIAN_PAGE_STYLE_SOURCE}`,
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

async function sendFile(reply: FastifyReply, name: string, type: string): Promise<void> {
  const bytes = await readFile(join(__dirname, 'page', name));
  await reply.headers(HEADERS).type(type).send(bytes);
}

@Controller(PROMPT_LAB_PAGE_PATH)
class PageController {
  @Get()
  page(@Res() reply: FastifyReply): Promise<void> {
    return sendFile(reply, 'index.html', 'text/html; charset=utf-8');
  }

  @Get('assets/:name')
  asset(@Param('name') name: string, @Res() reply: FastifyReply): Promise<void> {
    const type = ASSET_TYPES.get(name);
    if (!type) throw new CisError('not_found');
    return sendFile(reply, name, type);
  }
}

@Module({ controllers: [PageController] })
export class PageModule {}
