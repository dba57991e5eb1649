import { randomBytes } from 'node:crypto';
import { type IncomingHttpHeaders, request as httpRequest } from 'node:http';
import { pipeline } from 'node:stream';
import { ALERT_QUERIES, DASHBOARD_QUERIES, missingFrom, seriesIn } from '@cis/deploy/testing';
import {
  ControlPlane,
  type LoopbackServer,
  runIdOf,
  serveOnLoopback,
  startSystem,
  type TestSystem,
} from '@cis/e2e';
import { mediaDay, MediaServer, type ServedFile, solidImage, URL_SECRET } from '@cis/e2e/media';
import { busyDay, SPLIT_APPS } from '@cis/e2e/split';
import { Collector } from './collector';

const APPS = [
  ...SPLIT_APPS,
  'analyze-api',
  'cancellation-worker',
  'audio-worker',
  'video-worker',
  'document-worker',
];
const CANARY = 'girasolvioleta';
const REFUSE_IMAGES = { match: { schema: 'image_description' }, action: 'refuse' } as const;
const SENDER_SPAN = '00f067aa0ba902b7';

const collector = new Collector();
const providerHeaders: IncomingHttpHeaders[] = [];
let system: TestSystem;
let cp: ControlPlane;
let files: MediaServer;
let picture: ServedFile;
let servers: LoopbackServer[];

/** Builds the headers of a traced sender, with content wherever the standard leaves room for it. */
function aTrace() {
  const id = randomBytes(16).toString('hex');
  const traceparent = `00-${id}-${SENDER_SPAN}-01`;
  return { id, headers: { traceparent, tracestate: `cp=${CANARY}`, baggage: `note=${CANARY}` } };
}

const dayWithPicture = () =>
  mediaDay([{ text: CANARY }, { type: 'image', media_url: picture.url, text: CANARY }]);

async function scrape(): Promise<string> {
  const pages = APPS.map(async (name) => (await system.app(name).fetch('/metrics')).text());
  return (await Promise.all(pages)).join('\n');
}

/** Each process exports by itself, so the trace is whole only when it has all its lines. */
async function expectTrace(traceId: string, parent: string | undefined, expected: string): Promise<void> {
  const lines = expected.trim().split(/\n {6}/);
  const outline = () =>
    collector.outline(traceId, parent).map((line) => line.replace(/e2e-\w+-\S+/, '<topic>'));
  // If spans are missing, the comparison says which.
  await system.waitFor('the trace', () => outline().length >= lines.length).catch(() => undefined);
  expect(outline()).toEqual(lines);
}

beforeAll(async () => {
  files = await MediaServer.start();
  picture = files.serve(await solidImage('red'));
  const otlp = await collector.listen();
  const providerProxy = await serveOnLoopback((request, response) => {
    const { url = '', method, headers } = request;
    providerHeaders.push(headers);
    const onward = httpRequest(new URL(url, system.provider.url), { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    pipeline(request, onward, () => undefined);
  });
  servers = [otlp, providerProxy];
  system = await startSystem({
    apps: APPS,
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: otlp.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_TIMEOUT: '30000',
      OTEL_BSP_SCHEDULE_DELAY: '50',
      OPENROUTER_BASE_URL: `${providerProxy.url}/api/v1`,
      MEDIA_ALLOWED_PRIVATE_HOSTS: files.place,
    },
    appEnv: { broker: { REPORT_PARTITION_TARGET_BYTES: '4096' } },
  });
  cp = new ControlPlane(system);
});
beforeEach(() => system.provider.reset());
afterAll(async () => {
  await system.stop();
  for (const server of servers) server.close();
  await files[Symbol.asyncDispose]();
});

describe('before any work', () => {
  it('every series that an alert reads is there', async () => {
    const series = seriesIn(await scrape());
    expect(ALERT_QUERIES.flatMap((query) => missingFrom(series, query))).toEqual([]);
  });
});

describe('one trace', () => {
  it("leads from a Kafka record to the provider, and on in the result's header and the logs", async () => {
    await system.provider.behave({ rules: [{ action: 'status', status: 502, times: 1 }] });
    const trace = aTrace();
    await system.send(cp.envelope({ version: 1, requestId: 'inline', request: dayWithPicture() }), trace);

    await expectTrace(
      trace.id,
      SENDER_SPAN,
      `
      cis-broker: process <topic> = completed
        cis-broker: send <topic>
        cis-orchestration-worker: workflow ProcessConversationChunk = completed
          cis-text-worker: activity run_flow_pipeline = completed
            cis-text-worker: model daily_report = ok
              cis-text-worker: provider request
          cis-vision-worker: activity analyze_image = completed
            cis-vision-worker: model image_description = ok
              cis-vision-worker: provider request
              cis-vision-worker: provider request = provider_5xx!`,
    );
    const spanOf = (name: string) => collector.spans.find((span) => span.name.startsWith(name));
    const [result] = await system.records(system.topics.results(1));
    expect(result?.headers).toEqual({ traceparent: `00-${trace.id}-${spanOf('send')?.spanId}-01` });
    expect(spanOf('process')?.attributes).toMatchObject({ 'cis.run_id': runIdOf('inline') });
    expect(spanOf('model daily')?.attributes['gen_ai.usage.input_tokens']).toBeGreaterThan(0);
    expect(await system.app('broker').waitForLog('flow_run_record_settled')).toMatchObject({
      otel_trace_id: trace.id,
    });
    expect(await system.app('vision-worker').waitForLog('provider_attempt_failed')).toMatchObject({
      otel_trace_id: trace.id,
      otel_span_id: spanOf('model image')?.spanId,
    });
  });

  it('leads from an HTTP call to a provider that fails, quoting the chat', async () => {
    await system.provider.behave({ rules: [REFUSE_IMAGES, { action: 'status', status: 400 }] });
    const { id, headers } = aTrace();
    await system.app('analyze-api').fetch(`/analyze?wait=60`, { json: dayWithPicture(), headers });

    expect(JSON.stringify(await system.provider.requests())).toContain(CANARY);
    await expectTrace(
      id,
      SENDER_SPAN,
      `
      cis-analyze-api: POST /analyze = ok
        cis-orchestration-worker: workflow ProcessConversationChunk = provider_400!
          cis-text-worker: activity run_flow_pipeline = provider_400!
            cis-text-worker: model daily_report = provider_400!
              cis-text-worker: provider request = provider_400!
          cis-vision-worker: activity analyze_image = completed
            cis-vision-worker: model image_description = provider_content_refused!
              cis-vision-worker: provider request = provider_content_refused!`,
    );
  });

  it('begins at an untraced record, and covers child workflows that another worker has to replay', async () => {
    await system.provider.behave({ rules: [{ action: 'hold', times: 1 }, REFUSE_IMAGES] });
    const urls = [picture.url, files.serve(await solidImage('blue')).url];
    const request = busyDay({
      chats: 1,
      messagesPerChat: 18,
      imageEvery: 9,
      imageUrl: () => urls.pop() ?? '',
    });
    await system.send(cp.envelope({ version: 1, requestId: 'split', request }));
    await system.provider.waitForRequests(2);
    await system.app('orchestration-worker').kill('SIGTERM');
    await system.app('orchestration-worker').restart();
    await system.provider.release();

    const { otel_trace_id } = await system.app('broker').waitForLog('flow_run_record_settled', { count: 2 });
    await expectTrace(
      String(otel_trace_id),
      undefined,
      `
      cis-broker: process <topic> = degraded
        cis-broker: send <topic>
        cis-broker: send <topic>
        cis-orchestration-worker: workflow ProcessSplitConversationReport = completed
          cis-orchestration-worker: workflow ProcessReportPartition = completed
            cis-text-worker: activity hydrate_report_partition = completed
            cis-text-worker: activity store_partition_result = completed
            cis-vision-worker: activity analyze_image = completed
              cis-vision-worker: model image_description = ok
                cis-vision-worker: provider request
          cis-orchestration-worker: workflow ProcessReportPartition = completed
            cis-text-worker: activity hydrate_report_partition = completed
            cis-text-worker: activity store_partition_result = completed
            cis-vision-worker: activity analyze_image = completed
              cis-vision-worker: model image_description = provider_content_refused!
                cis-vision-worker: provider request = provider_content_refused!
          cis-report-split-worker: activity prepare_split_report = completed
          cis-report-split-worker: activity reduce_split_report = completed
            cis-report-split-worker: model daily_report = ok
              cis-report-split-worker: provider request
          cis-text-worker: activity load_split_manifest = completed`,
    );
  });

  it('leads from a cancellation to its receipt', async () => {
    const { id, headers } = aTrace();
    await system.send(cp.command('inline'), { topic: system.topics.cancellations, headers });

    await expectTrace(
      id,
      SENDER_SPAN,
      `
      cis-cancellation-worker: process <topic> = complete
        cis-cancellation-worker: send <topic>
        cis-orchestration-worker: workflow CanceledFlowFence = completed`,
    );
  });

  it("names a refused call by its route's pattern and its code", async () => {
    const { id, headers } = aTrace();
    const api = system.app('analyze-api');
    await api.fetch(`/runs/${CANARY}?q=${CANARY}`, { headers });
    await api.fetch(`/${CANARY}`, { headers, token: null });

    await expectTrace(
      id,
      SENDER_SPAN,
      `
      cis-analyze-api: GET /runs/:run_id = not_found
      cis-analyze-api: GET unmatched = unauthorized`,
    );
  });
});

describe('after that work', () => {
  it('no span or metric holds chat text, a URL, a message or a stack', async () => {
    await system.send(`{"text": ${CANARY}`, { key: CANARY, headers: { traceparent: CANARY } });
    await system.waitFor('its span', () => collector.bodies.join().includes('invalid_json'));

    const content = new RegExp(`${CANARY}|${URL_SECRET}|://|\\.js\\b|"message"|"events":\\[\\{`);
    expect(collector.bodies.join()).not.toMatch(content);
    expect((await scrape()).replace(/^#.*/gm, '')).not.toMatch(content);
  });

  it("a history's only headers are the traceparent and the empty one that asks for a tally", async () => {
    const { events } = await system.temporal.workflow.getHandle(runIdOf('inline')).fetchHistory();
    const headers = (events ?? [])
      .flatMap(
        (event) =>
          event.workflowExecutionStartedEventAttributes ?? event.activityTaskScheduledEventAttributes ?? [],
      )
      .flatMap(({ header }) => Object.entries(header?.fields ?? {}))
      .map(([name, { data }]) => `${name}=${Buffer.from(data ?? []).toString()}`);
    expect(headers.sort()).toEqual([
      ...Array<string>(2).fill('cis_tally='),
      ...Array<unknown>(3).fill(expect.stringMatching(/^traceparent="00-\w{32}-\w{16}-01"$/)),
    ]);
  });

  it('no provider or media host has seen a trace header', () => {
    const sent = [providerHeaders, picture.responses.map(({ req }) => req.headers)];
    expect(sent.map((calls) => calls.length > 0)).toEqual([true, true]);
    expect(JSON.stringify(sent)).not.toMatch(/trace|baggage/);
  });

  it("every name in the dashboard's queries is exposed", async () => {
    const series = seriesIn(await scrape());
    expect(DASHBOARD_QUERIES.flatMap((query) => missingFrom(series, query))).toEqual([]);
  });

  it('the metrics count what happened, and nothing is in flight', async () => {
    await system.waitForCommit();
    const lines = (await scrape()).split('\n');
    expect(lines.filter((line) => /^\w+_in_flight [^0]/.test(line))).toEqual([]);
    expect(lines).toEqual(
      expect.arrayContaining([
        'cis_flow_run_records_total{result="completed"} 1',
        'cis_flow_run_records_total{result="degraded"} 1',
        'cis_flow_run_records_total{result="dead_lettered"} 1',
        'cis_media_items_total{media_type="image",result="analysed"} 2',
        'cis_media_items_total{media_type="image",result="failed"} 1',
        'cis_media_failures_total{media_type="image",code="provider_content_refused"} 1',
        'cis_workflow_duration_seconds_count{workflow="ProcessSplitConversationReport",outcome="completed"} 1',
        'cis_model_calls_total{result="failed"} 2',
        'cis_http_requests_total{result="refused"} 2',
        'cis_cancellation_commands_total{outcome="complete"} 1',
        'cis_cancellation_delay_seconds_count 1',
      ]),
    );
  });
});

describe('a collector that never answers', () => {
  it('holds up neither a run nor a shutdown', async () => {
    collector.hanging = true;
    expect(await cp.ask(cp.envelope({ version: 1, requestId: 'unseen' }))).toMatchObject({
      status: 'completed',
    });
    await system.waitFor('an export', () => collector.unanswered > 0);

    const broker = system.app('broker');
    expect(await broker.kill('SIGTERM')).toMatchObject({ code: 0 });
    // Had it waited for the export, it would have logged the timeout.
    expect(broker.output()).not.toContain('trace_export_failed');
  });
});

describe('with tracing off', () => {
  it('the SDK is not loaded', async () => {
    const api = system.app('analyze-api');
    await api.restart({ OTEL_EXPORTER_OTLP_ENDPOINT: '', NODE_DEBUG: 'module' });
    const loaded = new Set(api.output().match(/(?<=node_modules\/)(@opentelemetry\/[\w-]+|prom-client)/g));
    // prom-client loads the API, which does nothing by itself.
    expect(loaded).toEqual(new Set(['prom-client', '@opentelemetry/api']));
  });
});
