import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { brokerRunId } from '@cis/canonicalization';
import {
  CisClient,
  type CisRequest,
  fromWaha,
  type Rejection,
  type Standing,
  standingOf,
  supersedes,
  type Ticket,
  ticketOf,
} from '@cis/client';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { runCis, startSystem, type TestSystem } from '@cis/e2e';
import { KafkaProxy } from '@cis/kafka/testing';
import { workspacePath } from '@cis/stack';
import { installPackage, printedBy } from './installed-package';

type Daily = CisRequest<'daily-summary-and-notifications-report'>;

let system: TestSystem;
let settings: Record<string, string>;
let cis: CisClient;

const draft = (request_id: string, payload = aRequest(), tenant_id = 'tenant-1') => ({
  tenant_id,
  request_id,
  payload: payload as Daily,
});

beforeAll(async () => {
  system = await startSystem({
    apps: ['broker', 'orchestration-worker', 'text-worker', 'cancellation-worker', 'analyze-api'],
    // Every result goes by reference.
    env: { BROKER_KAFKA_INLINE_RESULT_MAX_BYTES: '1', BROKER_KAFKA_MAX_POLL_RECORDS: '8' },
    partitions: 2,
  });
  settings = { ...system.settings, ANALYZE_API_URL: system.app('analyze-api').url };
  cis = new CisClient(settings);
});
afterEach(() => system.provider.behave({}));
afterAll(async () => {
  await cis.close();
  await system.stop();
});

describe('the package, installed', () => {
  let folder: string;
  beforeAll(async () => {
    folder = await installPackage(system.directory);
  });

  it('brings neither Nest nor Temporal, and shares no kafkajs with the program', async () => {
    const installed = await printedBy(['npm', 'ls', '--all', '--parseable'], folder);
    expect(installed).toContain('@aws-sdk/client-s3');
    expect(installed).not.toMatch(/@nestjs|@temporalio/);
    const kafkajsOf = (file: string) => createRequire(join(folder, file)).resolve('kafkajs');
    expect(kafkajsOf('node_modules/@wardian/cis-client/index.js')).not.toBe(kafkajsOf('example.cjs'));
  });

  it("compiles the manual's program, and runs it as ESM and as CommonJS", async () => {
    const page = await readFile(workspacePath('docs/integrate/client.md'), 'utf8');
    const program = /```ts\n([^]+?)\n```/.exec(page)?.[1] ?? '';
    expect(program.split('\n').length).toBeLessThanOrEqual(20);
    // The compiler fails on a directive that finds no error, so types that had become `any` would show.
    const misuse = `import type { Report } from '@wardian/cis-client';
      // @ts-expect-error
      export type Chats = Report<'urgent-triage-report'>['output']['conversations'];
      // @ts-expect-error
      export const summary: Report['output']['summary'] = 1;`;
    const sources = { 'example.mts': program, 'example.cts': program, 'misuse.mts': misuse };
    for (const [name, text] of Object.entries(sources)) await writeFile(join(folder, name), text);
    const tsc = [process.execPath, workspacePath('node_modules/typescript/bin/tsc')];
    const options = '--strict --module nodenext --target es2023 --lib es2024 --types node'.split(' ');
    await printedBy([...tsc, ...options, ...Object.keys(sources)], folder);

    const printed = await Promise.all(
      ['example.mts', 'example.mjs', 'example.cjs'].map((file) =>
        printedBy([process.execPath, file], folder, settings),
      ),
    );
    expect(printed).toEqual(
      Array(3).fill(expect.stringMatching(/^content-intelligence\.flow-results\.v5 \S/)),
    );
  });
});

describe('one client', () => {
  it('gives each of many requests its own result, in every version and with tenants that share an id', async () => {
    const cases = [1, 2, 3, 4, 5].flatMap((version) =>
      ['a', 'b', 'c', 'd'].map((tenant) => ({ version, tenant })),
    );
    const answers = await Promise.all(
      cases.map(async ({ version, tenant }) => {
        const terms = { version, snapshotId: `snapshot-${tenant}` };
        const envelope = await cis.sign(draft(`many-${version}`, aRequest(), tenant), terms);
        return cis.run(envelope, { byReference: tenant === 'a' });
      }),
    );
    expect(answers).toMatchObject(
      cases.map(({ version, tenant }) => ({
        status: 'completed',
        result: { run_id: brokerRunId(tenant, `many-${version}`), output: { status: 'ok' } },
        metadata: { report_context_seal: { snapshot_id: `snapshot-${tenant}` } },
      })),
    );
  });

  it("has WAHA's details reach the model, and what is unknown reach the coverage", async () => {
    const common = { from: '5491155550101@c.us', timestamp: 1_781_557_500 };
    const { chats } = fromWaha([
      { ...common, id: 'K1', body: 'Es nuestro secreto' },
      { after: { ...common, id: 'K2' }, revokedMessageId: 'K1' },
      { ...common, id: 'K3', _data: { type: 'gift' } },
    ]);
    const answer = await cis.run(await cis.sign(draft('waha', aRequest(chats))));
    expect(answer).toMatchObject({ result: { output: { coverage: { complete: false, messages_read: 2 } } } });
    expect(JSON.stringify(await system.provider.requests())).toContain('Es nuestro secreto');
  });

  it('uploads a large request by itself, fetches evidence, and refuses an object that was changed', async () => {
    const padded = aMessage({ unknown_field: 'x'.repeat(800_000) } as object);
    const request = aRequest({ conversations: [aConversation('chat-1', [padded])] });
    const envelope = await cis.sign(draft('large', request), { profile: 'minimal' });
    const ticket = ticketOf(envelope);
    expect(await cis.send(envelope)).toMatchObject({ by_reference: true });
    expect(await cis.download(await cis.upload(envelope))).toEqual(envelope.payload);

    const record = await system.waitForResult('large');
    const answer = await cis.verify(record, ticket);
    const evidence =
      answer.status === 'completed' && 'evidence' in answer.result && answer.result.evidence.ref;
    if (!evidence || !record.result_ref) throw new Error(`No references in ${inspect(answer)}`);
    expect(await cis.evidence(evidence, ticket)).toMatchObject({ media_processed: [] });

    const { object_key: Key, size_bytes } = record.result_ref;
    await system.s3.send(
      new PutObjectCommand({ Bucket: system.bucket, Key, Body: Buffer.alloc(size_bytes) }),
    );
    await expect(cis.verify(record, ticket)).rejects.toMatchObject({ details: [{ path: 'ref.sha256' }] });
  });

  it('cancels a run that it waits for, and then sends nothing under its ids', async () => {
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    const { count } = await system.provider.count();
    const envelope = await cis.sign(draft('withdrawn'));
    const stop = new AbortController();
    const waits = Promise.allSettled([cis.run(envelope, { signal: stop.signal }), cis.run(envelope)]);
    await system.waitFor('the call', async () => (await system.provider.count()).count > count);
    stop.abort('enough');

    const receipt = await cis.cancel({ tenant_id: 'tenant-1', request_id: 'withdrawn' });
    expect(receipt).toMatchObject({ workflow: 'canceled', cleanup: 'complete' });
    expect(await waits).toMatchObject([{ reason: 'enough' }, { reason: { code: 'flow_canceled' } }]);
    await expect(cis.send(envelope)).rejects.toThrow('flow_canceled');
    await expect(cis.upload(envelope)).rejects.toThrow('flow_canceled');
  });

  it('sends a cancellation without waiting, and verifies the receipt that its caller read', async () => {
    const command = await cis.sendCancellation({ tenant_id: 'tenant-1', request_id: 'never-sent' });
    const { value } = await system.waitForRecord(system.topics.receipts, ({ key }) => key === 'never-sent');
    expect(cis.verifyReceipt(value, command)).toMatchObject({ workflow: 'fenced' });
  });

  it('gets a result that was published while it was cut off from Kafka, and sends again afterwards', async () => {
    using started = new DisposableStack();
    const proxy = started.adopt(await KafkaProxy.start(), (running) => running.close());
    const cutOff = (event: string) => event === 'request_sent' && proxy.set('down');
    const log = { info: jest.fn().mockImplementationOnce(cutOff), warn: jest.fn(), error: jest.fn() };
    await using client = new CisClient({ ...settings, ...proxy.env }, { log });

    const running = client.run(await client.sign(draft('cut-off')));
    await system.waitForResult('cut-off');
    proxy.set('up');
    expect(await running).toMatchObject({ status: 'completed' });
    expect(await client.run(await client.sign(draft('afterwards')))).toMatchObject({ status: 'completed' });
  });

  it('takes an unsigned reference only where the manifest says that none is signed', async () => {
    const envelope = await cis.sign(draft('unsigned'));
    await cis.send(envelope);
    const signed = await system.waitForResult('unsigned');
    const { contract_version, tenant_id, request_id, expires_at, key_id, signature, ...result_ref } = {
      ...signed.result_ref,
    };
    const manifest = await cis.capabilities();
    const capabilities = { ...manifest, features: { ...manifest.features, signed_artifact_refs: false } };
    await using lenient = new CisClient(settings, { capabilities });

    const verifying = (client: CisClient) => client.verify({ ...signed, result_ref }, ticketOf(envelope));
    expect(await verifying(lenient)).toMatchObject({ result: { output: { status: 'ok' } } });
    await expect(verifying(cis)).rejects.toThrow('invalid_flow_run_artifact');
  });

  it("verifies an operator's retry against the first ticket, and ranks it above the failure", async () => {
    await system.provider.behave({ rules: [{ action: 'status', status: 400 }] });
    const envelope = await cis.sign(draft('retried'), { snapshotId: 'snapshot-1' });
    const failed = standingOf(await cis.run(envelope));
    await system.provider.behave({});
    const retry = ['runs', 'retry', '--tenant', 'tenant-1', '--request', 'retried'];
    expect(await runCis(retry, { env: system.settings })).toMatchObject({ code: 0 });

    const record = await system.waitForResult('retried', { count: 2 });
    const retried = standingOf(await cis.verify(record, ticketOf(envelope)));
    expect([failed, retried]).toMatchObject([
      { status: 'failed', retry: 0 },
      { status: 'completed', retry: 1 },
    ]);
    expect([supersedes(retried, failed), supersedes(failed, retried)]).toEqual([true, false]);
  });

  it('runs a request over HTTP once, under ids that are not ASCII', async () => {
    const sent = draft('día-1', aRequest(), 'família-7');
    const run = await cis.analyze(sent, { snapshotId: 'snapshot-1' });
    expect(run).toMatchObject({ status: 'completed', result: { output: { status: 'ok' } } });
    expect(await cis.readRun(sent)).toEqual(run);
    await expect(cis.analyze(draft('día-1', aRequest({ conversations: [] }), 'família-7'))).rejects.toThrow(
      'idempotency_intent_conflict',
    );
  });

  it("creates no topic, and passes on none of the store's words", async () => {
    const envelope = await cis.sign(draft('misled'));
    await using noTopic = new CisClient({ ...settings, CONTENT_INTELLIGENCE_FLOW_RESULTS_TOPIC: 'absent' });
    await expect(noTopic.run(envelope)).rejects.toThrow('topic_missing:absent');

    await using noKey = new CisClient({ ...settings, FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'not-the-secret' });
    const error: unknown = await noKey.send(envelope).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: 'artifact_store_unavailable', cause: { message: 'HTTP 403' } });
    expect(inspect(error, { depth: null })).not.toContain(system.bucket);
  });
});

describe('a consumer group', () => {
  it('accounts for every record, tries a failed callback again, and goes on where it stopped', async () => {
    const tickets = new Map<string, Ticket>();
    const held = new Map<string, Standing>();
    const handled: string[] = [];
    const rejected: Rejection[] = [];
    let outages = 1;
    const consume = (signal: AbortSignal) =>
      cis.consumeResults({
        groupId: `${system.bucket}-control-plane`,
        findTicket: ({ request_id }) => tickets.get(request_id),
        onResult(result) {
          if (outages-- > 0) throw new Error('The database is away');
          handled.push(result.request_id);
          const standing = standingOf(result);
          if (supersedes(standing, held.get(result.request_id))) held.set(result.request_id, standing);
        },
        onRejected: (rejection) => rejected.push(rejection),
        signal,
      });
    async function send(requestId: string) {
      const envelope = await cis.sign(draft(requestId));
      tickets.set(requestId, ticketOf(envelope));
      await cis.send(envelope);
      return system.waitForResult(requestId);
    }

    const completed = await send('first');
    const { result_ref, ...rest } = completed;
    const failed = {
      ...rest,
      status: 'failed',
      error: 'broker_result_timeout',
      metadata: { retryable: true },
    };
    const topic = system.topics.results(5);
    for (const record of [
      failed,
      completed,
      { ...completed, tenant_id: 'tenant-2' },
      { ...completed, request_id: 'stray' },
      { note: 'no result' },
    ])
      await system.send(record, { topic, key: 'first' });
    const published = (await system.results()).length;

    const first = new AbortController();
    const consuming = consume(first.signal);
    await system.waitFor('every record', () => handled.length + rejected.length >= published);
    first.abort();
    await consuming;
    expect(handled).toEqual(['first', 'first', 'first']);
    expect(held.get('first')?.status).toBe('completed');
    const known = rejected.filter(({ error }) => error.code !== 'result_unexpected');
    expect(known.map(({ error }) => error.code).sort()).toEqual(['result_invalid', 'result_mismatch']);
    expect(rejected.map(({ request_id }) => request_id)).toContain('stray');

    await send('second');
    const second = new AbortController();
    const resumed = consume(second.signal);
    await system.waitFor('the next result', () => handled.includes('second'));
    second.abort();
    await resumed;
    expect(handled.length + rejected.length).toBe(published + 1);
  });
});
