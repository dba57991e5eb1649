import { Controller, Get, Res } from '@nestjs/common';
import { Capabilities } from './capabilities';
import { Health, type HealthChecks } from './health';
import { Metrics } from './metrics';

interface Reply {
  status(code: number): Reply;
  type(contentType: string): Reply;
  send(body: unknown): unknown;
}

@Controller()
export class ProbesController {
  constructor(
    private readonly health: Health,
    private readonly metrics: Metrics,
    private readonly capabilities: Capabilities,
  ) {}

  @Get('healthz')
  async live(@Res() reply: Reply): Promise<void> {
    await this.answer('live', reply);
  }

  @Get('readyz')
  async ready(@Res() reply: Reply): Promise<void> {
    await this.answer('ready', reply);
  }

  @Get('metrics')
  async scrape(@Res() reply: Reply): Promise<void> {
    const { registry } = this.metrics;
    reply.type(registry.contentType).send(await registry.metrics());
  }

  private async answer(probe: keyof HealthChecks, reply: Reply): Promise<void> {
    const failing = await this.health.failing(probe);
    const ok = failing.length === 0;
    reply.status(ok ? 200 : 503).send({
      status: ok ? 'ok' : 'unavailable',
      failing,
      capabilities_digest: this.capabilities.manifest.digest,
    });
  }
}
