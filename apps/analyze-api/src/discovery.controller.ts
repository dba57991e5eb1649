import { type CapabilitiesManifest, openApiDocument } from '@cis/contracts';
import { Capabilities } from '@cis/runtime';
import { Controller, Get } from '@nestjs/common';

@Controller()
export class DiscoveryController {
  constructor(private readonly capabilities: Capabilities) {}

  @Get('v1/internal/capabilities')
  manifest(): CapabilitiesManifest {
    return this.capabilities.manifest;
  }

  @Get('openapi.json')
  openApi(): object {
    return openApiDocument();
  }
}
