import { memberAt } from '@cis/contracts/core';
import { OpenRouterSettings } from '@cis/model-gateway';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

const TIMEOUT_MS = 5000;
const KEPT_MS = 10 * 60_000;

/** In dollars a token. */
export interface Price {
  input: number;
  output: number;
}

/** OpenRouter writes a price as text, and gives a negative one to a router whose price varies. */
function pricesIn(listing: unknown): Map<unknown, Price> {
  const models = memberAt(listing, 'data');
  const entries = (Array.isArray(models) ? models : []).map((model): [unknown, Price] => {
    const rate = (name: string) => Number.parseFloat(String(memberAt(model, 'pricing', name)));
    return [memberAt(model, 'id'), { input: rate('prompt'), output: rate('completion') }];
  });
  return new Map(entries.filter(([, { input, output }]) => input >= 0 && output >= 0));
}

/** Reads list prices from the provider's `/models`. The call is free, and carries no content and no key. */
@Injectable()
export class ModelPrices {
  private readonly listing = new LRUCache<'prices', Map<unknown, Price>>({
    max: 1,
    ttl: KEPT_MS,
    // An estimate can do without a price, so a provider that lists none is no error.
    fetchMethod: () => this.read().then(pricesIn, () => new Map()),
  });

  constructor(private readonly settings: OpenRouterSettings) {}

  async of(model: string): Promise<Price | undefined> {
    return this.settings.configured ? (await this.listing.fetch('prices'))?.get(model) : undefined;
  }

  private async read(): Promise<unknown> {
    const url = new URL(this.settings.endpoint.url);
    url.pathname = url.pathname.replace(/chat\/completions$/, 'models');
    return (await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) })).json();
  }
}
