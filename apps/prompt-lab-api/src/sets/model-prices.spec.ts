import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { OpenRouterSettings } from '@cis/model-gateway';
import { ModelPrices } from './model-prices';

async function pricesFrom(body: string, models: string[]) {
  const calls: unknown[] = [];
  await using server = createServer(({ url, headers }, response) => {
    calls.push([url, headers.authorization]);
    response.setHeader('connection', 'close').end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const OPENROUTER_BASE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/v1`;
  const prices = new ModelPrices(
    Object.assign(new OpenRouterSettings(), { OPENROUTER_BASE_URL, OPENROUTER_API_KEY: 'key' }),
  );
  return { prices: await Promise.all(models.map((model) => prices.of(model))), calls };
}

describe('ModelPrices', () => {
  it('reads the list once, without the key, and knows no price that varies or is missing', async () => {
    const data = [
      { id: 'a/paid', pricing: { prompt: '0.0000003', completion: '0.0000025' } },
      { id: 'a/free', pricing: { prompt: '0', completion: '0' } },
      { id: 'a/router', pricing: { prompt: '-1', completion: '-1' } },
      { id: 'a/local' },
    ];
    expect(
      await pricesFrom(
        JSON.stringify({ data }),
        data.map(({ id }) => id),
      ),
    ).toEqual({
      prices: [{ input: 3e-7, output: 2.5e-6 }, { input: 0, output: 0 }, undefined, undefined],
      calls: [['/api/v1/models', undefined]],
    });
  });

  it('knows no price if the server has no list', async () => {
    expect((await pricesFrom('<h1>Not found</h1>', ['a/paid'])).prices).toEqual([undefined]);
  });
});
