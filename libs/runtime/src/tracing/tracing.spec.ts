import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { CisError } from '@cis/contracts/core';
import { Logger } from '../logger';
import { Metrics } from '../metrics';
import { type Environment, settingsFrom } from '../settings/load-settings';
import { currentSpan, inSpan } from './current-span';
import { startTracing } from './start-tracing';
import { TracingSettings } from './tracing.settings';

const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';
const PARENT = `00-${TRACE_ID}-00f067aa0ba902b7-01`;

/** Traces the work to a collector of its own, to the end of the shutdown. */
async function traced<Result>(
  work: (logger: Logger) => Promise<Result>,
  environment: Environment = {},
  answer: (response: ServerResponse) => unknown = (response) => response.end(),
) {
  const exports: { headers: IncomingHttpHeaders; body: Buffer }[] = [];
  const collector = createServer((request, response) => {
    void buffer(request).then((body) => {
      exports.push({ headers: request.headers, body });
      answer(response);
    });
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const settings = settingsFrom(TracingSettings, {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
    ...environment,
  });
  const lines: object[] = [];
  const logger = Logger.create('app', 'info', { write: (line) => lines.push(JSON.parse(line) as object) });
  const metrics = new Metrics();

  const stop = await startTracing('app', settings, metrics, logger);
  const result = await work(logger);
  await stop();
  collector.close().closeAllConnections();
  const sent = Buffer.concat(exports.map(({ body }) => body)).toString('latin1');
  return { result, exports, sent, lines, metrics: await metrics.registry.metrics() };
}

const contextUnder = (parent?: string) => inSpan('work', { parent }, (span) => Promise.resolve(span.context));

describe('tracing', () => {
  it('does the work and nothing else while it is off', async () => {
    const off = await traced(() => contextUnder(PARENT), { OTEL_SDK_DISABLED: 'true' });
    expect(off).toMatchObject({ result: undefined, exports: [] });
  });

  it('exports protobuf at shutdown, with the given headers, compression and resource', async () => {
    const { exports, metrics } = await traced(() => contextUnder(), {
      OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Bearer%20key',
      OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
      OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=staging',
    });
    expect(exports.map(({ headers }) => headers)).toMatchObject([
      { authorization: 'Bearer key', 'content-type': 'application/x-protobuf' },
    ]);
    expect(exports.map(({ body }) => gunzipSync(body)).join()).toMatch(/staging.*cis-app/s);
    expect(metrics).toContain('cis_trace_spans_total{result="exported"} 1');
  });

  it('records of an error only its code, without the qualifier', async () => {
    const errors = [new Error('canary'), new CisError('provider_400', { qualifier: 'canary' })];
    const { result, sent } = await traced(() =>
      Promise.allSettled(errors.map((error) => inSpan('work', {}, () => Promise.reject(error)))),
    );
    expect(result).toEqual(errors.map((reason) => ({ status: 'rejected', reason })));
    expect(sent).toMatch(/internal_error.*provider_400/s);
    expect(sent).not.toMatch(/canary|spec\.ts/);
  });

  it.each(['', 'canary', `${PARENT}-canary`, `00-${'0'.repeat(32)}-00f067aa0ba902b7-01`])(
    'begins a new trace under the malformed parent "%s"',
    async (parent) => {
      const { result, sent } = await traced(() => contextUnder(parent));
      expect(result?.traceparent).toMatch(/^00-(?!0{32}|4bf92f35)[\da-f]{32}-[\da-f]{16}-01$/);
      expect(sent).not.toContain('canary');
    },
  );

  it.each([
    ['parentbased_always_on', '00', '00'],
    ['parentbased_traceidratio', '01', '01'],
    ['parentbased_traceidratio', undefined, '00'],
    ['always_on', '00', '01'],
    ['always_off', '01', '00'],
  ])('with %s at a share of 0, turns the flags %s into %s', async (sampler, given, expected) => {
    const { result, exports } = await traced(() => contextUnder(given && PARENT.replace(/01$/, given)), {
      OTEL_TRACES_SAMPLER: sampler,
      OTEL_TRACES_SAMPLER_ARG: '0',
    });
    expect([result?.traceparent.slice(-2), exports.length]).toEqual([expected, Number(expected)]);
  });

  it('names the span in log lines, but not in those of a callback that outlives it', async () => {
    const { lines } = await traced(async (logger) => {
      const ended = Promise.withResolvers<undefined>();
      let late: Promise<void> | undefined;
      await inSpan('work', { parent: PARENT }, () => {
        logger.info('inside', { expected: currentSpan().context?.spanId });
        late = ended.promise.then(() => logger.info('late'));
        return Promise.resolve();
      });
      ended.resolve(undefined);
      await late;
    });
    const [inside, late] = lines as Record<string, unknown>[];
    expect(inside).toMatchObject({ otel_trace_id: TRACE_ID, otel_span_id: inside?.expected });
    expect(late).not.toHaveProperty('otel_trace_id');
  });

  it("counts and logs a refused export, without the collector's words", async () => {
    const { lines, metrics } = await traced(
      () => contextUnder(),
      {},
      (response) => response.writeHead(401, 'canary').end('canary'),
    );
    expect(lines).toMatchObject([{ event: 'trace_export_failed', system_code: 401 }]);
    expect(JSON.stringify(lines)).not.toContain('canary');
    expect(metrics).toContain('cis_trace_spans_total{result="lost"} 1');
  });
});
