import type { IncomingHttpHeaders } from 'node:http';
import { CisError } from '@cis/contracts/core';
import { Callers } from '@cis/http';
import {
  PROMPT_LAB_ERASE_TENANT_PATH,
  type TenantErasure,
  TenantErasureOrder,
} from '@cis/prompt-lab-contract';
import { Body, Controller, Headers, HttpCode, Post } from '@nestjs/common';
import { bodyAs } from '../intake/bodies';
import { TenantEraser } from './tenant-eraser';

@Controller()
export class ErasureController {
  constructor(
    private readonly callers: Callers,
    private readonly eraser: TenantEraser,
  ) {}

  @Post(PROMPT_LAB_ERASE_TENANT_PATH)
  @HttpCode(200)
  async erase(
    @Headers() headers: IncomingHttpHeaders,
    @Body() body: Buffer | undefined,
  ): Promise<TenantErasure> {
    const { tenant_id } = bodyAs(TenantErasureOrder, body);
    if ((this.callers.tenantOf(headers) ?? tenant_id) !== tenant_id) throw new CisError('tenant_forbidden');
    return { snapshots: await this.eraser.erase(tenant_id) };
  }
}
