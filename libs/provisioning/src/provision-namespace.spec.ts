import { once } from 'node:events';
import { createServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { temporal } from '@temporalio/proto';
import { settingsFrom } from '@cis/runtime';
import { TemporalSettings } from '@cis/temporal-connection';
import { provisionNamespace } from './provision-namespace';

const { DescribeNamespaceResponse } = temporal.api.workflowservice.v1;
const GRPC = { ok: 0, notFound: 5, permissionDenied: 7, unimplemented: 12 };

/** Provisions on a stand-in for Temporal Cloud, which describes a namespace and changes none. */
async function provisionOnCloud(retentionDays: number | undefined, refusal = GRPC.permissionDenied) {
  const described = DescribeNamespaceResponse.fromObject({
    config: { workflowExecutionRetentionTtl: { seconds: (retentionDays ?? 0) * 86_400 } },
  });
  await using server = createServer((request, response) => {
    const method = request.resume().url.split('/').at(-1) ?? '';
    const status = {
      DescribeNamespace: retentionDays ? GRPC.ok : GRPC.notFound,
      RegisterNamespace: refusal,
      UpdateNamespace: refusal,
    }[method];
    const message =
      method === 'DescribeNamespace' ? DescribeNamespaceResponse.encode(described).finish() : Buffer.of();
    response.writeHead(200, { 'content-type': 'application/grpc' });
    response.addTrailers({ 'grpc-status': String(status ?? GRPC.ok) });
    response.end(Buffer.concat([Buffer.of(0, 0, 0, 0, message.length), message]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return await provisionNamespace(settingsFrom(TemporalSettings, { TEMPORAL_ADDRESS: address }), 30);
}

describe('a namespace on Temporal Cloud', () => {
  it('is left alone when it keeps runs for long enough', async () => {
    expect(await provisionOnCloud(30)).toEqual({ retentionDays: 30, warnings: [] });
  });

  it.each([GRPC.permissionDenied, GRPC.unimplemented])(
    'is used, with a warning, when it covers the horizon and the update gets status %i',
    async (refusal) => {
      expect(await provisionOnCloud(14, refusal)).toEqual({
        retentionDays: 14,
        warnings: [expect.stringContaining('set 30 days in the console')],
      });
    },
  );

  it('is refused when it would forget a run within the horizon', async () => {
    await expect(provisionOnCloud(3)).rejects.toThrow('FLOW_IDEMPOTENCY_HORIZON_DAYS needs 7');
  });

  it('has to exist', async () => {
    await expect(provisionOnCloud(undefined)).rejects.toThrow('create it in the console');
  });
});
