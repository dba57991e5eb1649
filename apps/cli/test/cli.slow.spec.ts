import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { DeleteObjectCommand } from '@aws-sdk/client-s3';
import { Keyring } from '@cis/canonicalization';
import { type CancellationCommand, FLOW_CANCELLATION_RECEIPTS_V1 } from '@cis/contracts';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { runCis, runIdOf, serveOnLoopback, startCis, type TestSystem } from '@cis/e2e';
import { cis, cp, envWith, ids, sentEnvelope, system, withCliSystem } from './cli-system';

const PRIVATE_TEXT = 'nos vemos en la plaza';
const ESCAPE = '\u001b[2J\u009b31m\u202e';
const DAY = aRequest({ conversations: [aConversation('chat-1', [aMessage({ text: PRIVATE_TEXT })])] });
const MODE_HEADER = 'x-cis-prompt-lab-mode';

const pageFile = (name: string) => join(system.directory, `${name}.html`);

withCliSystem();

describe('cis submit', () => {
  it('signs each contract version, by reference too, and resolves the result', async () => {
    const outcomes = await Promise.all(
      [1, 2, 3, 4, 5].map((n) =>
        cis(
          ['submit', '--contract', `v${n}`, ...ids(`v${n}`), '--json', ...(n % 2 ? ['--by-reference'] : [])],
          DAY,
        ),
      ),
    );
    for (const [index, outcome] of outcomes.entries()) {
      const name = `v${index + 1}`;
      expect(outcome).toMatchObject({ code: 0 });
      expect(outcome.json()).toMatchObject({
        contract_version: `content-intelligence.flow-results.${name}`,
        status: 'completed',
        result_ref: { artifact_kind: 'flow_result' },
        result: { run_id: runIdOf(name), output: { status: 'ok' } },
      });
    }
    expect(await sentEnvelope(5, 'v5')).toMatchObject({
      payload_ref: { request_id: 'v5' },
      content_trust_policy: { mode: 'enforce' },
    });
    expect(await sentEnvelope(4, 'v4')).toMatchObject({ payload: DAY });
  });

  it('uploads a large day by itself, and shows the report of its split run again', async () => {
    const messages = Array.from({ length: 150 }, (_, n) =>
      aMessage({ id: `m${n}`, unknown_field: 'x'.repeat(8000) } as object),
    );
    const large = await cis(
      ['submit', ...ids('large'), '--contract', '2'],
      aRequest({ conversations: [aConversation('chat-1', messages)] }),
    );
    expect(large).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Uploaded the request') as string,
    });
    expect(await sentEnvelope(2, 'large')).not.toHaveProperty('payload');

    const shown = await cis([
      'runs',
      'show',
      runIdOf('large'),
      '--content',
      '--json',
      '--html',
      pageFile('large'),
    ]);
    expect(await readFile(pageFile('large'), 'utf8')).toContain('150 mensajes');
    expect(shown.json()).toMatchObject({
      workflow: 'ProcessSplitConversationReport',
      result: { output: { coverage: { messages_read: 150 } } },
    });
  });

  it('takes settings from a file, stores unsigned without a key, and signs a stored request anew', async () => {
    const file = join(system.directory, 'settings.env');
    const lines = Object.entries({
      ...system.settings,
      FLOW_ARTIFACT_SIGNING_KEYS: '',
      FLOW_ARTIFACT_V2_EMIT_ENABLED: 'no',
    });
    await writeFile(file, `\ufeff${lines.map(([name, value]) => `export ${name}="${value}"\r\n`).join('')}`);
    const args = [
      'submit',
      '--env-file',
      file,
      '--contract',
      'v1',
      '--by-reference',
      '--no-wait',
      ...ids('unsigned'),
    ];
    expect(await runCis(args, { env: {}, input: DAY })).toMatchObject({ code: 0 });
    expect(await system.waitForResult('unsigned')).toMatchObject({ status: 'completed' });
    const stored = await sentEnvelope(1, 'unsigned');
    expect(stored?.payload_ref).toMatchObject({
      object_key: expect.stringMatching(/^flow-runs\//) as string,
    });

    // The envelope's request is fetched, and signed for another version.
    const { code, stdout } = await cis(['submit', '--contract', 'v3', '--request', 'moved'], stored);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^SUMMARY\n/);
    expect(await sentEnvelope(3, 'moved')).toMatchObject({ payload_ref: { request_id: 'moved' } });
  });

  it("writes a private page in the report's language, which runs show writes again", async () => {
    await writeFile(pageFile('first'), 'older', { mode: 0o644 });
    const day = { ...DAY, settings: { output_language: 'pt-BR' } };
    const sent = await cis(['submit', ...ids('page'), '--html', pageFile('first')], day);
    const shown = await cis(['runs', 'show', ...ids('page'), '--html', pageFile('again')]);
    expect([sent.code, shown.code]).toEqual([0, 0]);
    expect(shown.stdout).not.toContain('SUMMARY');

    const page = await readFile(pageFile('first'), 'utf8');
    expect(page).toMatch(/<html lang="pt-BR">[^]+PÁGINA DE TESTE/);
    expect(page).not.toContain(PRIVATE_TEXT);
    expect(await readFile(pageFile('again'), 'utf8')).toBe(page);
    expect((await stat(pageFile('first'))).mode & 0o777).toBe(0o600);
  });

  it.each([
    [['--html', 'no-such-folder/day.html'], 'its folder does not exist'],
    [['--html', 'day.json'], 'its name must end in .html'],
    [['--html', 'day.html', '--no-wait'], "cannot be used with option '--no-wait'"],
  ])('refuses %j before it sends anything', async (args, cause) => {
    const { code, stderr } = await cis(['submit', ...args], DAY);
    expect(code).toBe(2);
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain('Sending');
  });

  it('withholds a report that is not deliverable', async () => {
    await system.provider.behave({
      rules: [{ match: { schema: 'content_trust_verdict' }, action: 'refuse' }],
    });
    const { code, stdout, stderr } = await cis(['submit', '--html', pageFile('withheld')], DAY);
    expect(code).toBe(6);
    expect(stderr).toContain('No page was written: content trust withholds the report.');
    expect(existsSync(pageFile('withheld'))).toBe(false);
    expect(stdout).toMatch(/^CONTENT TRUST\n {2}review under enforce, evaluator_refused\n/);
  });

  it("ends with a failed run's code, which runs show tells too", async () => {
    await system.provider.behave({ rules: [{ action: 'status', status: 400 }] });
    const failed = await cis(['submit', ...ids('fails'), '--json', '--html', pageFile('fails')], DAY);
    expect(failed.stderr).toContain('No page was written: there is no report.');
    const { error } = await system.waitForResult('fails');
    expect(failed.code).toBe(1);
    expect(failed.json()).toMatchObject({ status: 'failed', error, run_id: runIdOf('fails') });
    expect((await cis(['runs', 'show', ...ids('fails'), '--json'])).json()).toMatchObject({
      status: 'failed',
      error_code: error,
    });
  });
});

describe('cis runs show and cis cancel', () => {
  it('follows a run that hangs, cancels it, and ends the wait for it', async () => {
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    const waiting = startCis(['submit', ...ids('held'), '--by-reference'], { env: envWith(), input: DAY });
    await system.waitFor('the progress', () => / s: run_flow_pipeline\n/.test(waiting.written.stderr));

    const [shown, keyless] = await Promise.all([
      cis(['runs', 'show', ...ids('held')]),
      cis(['runs', 'show', runIdOf('held'), '--json'], '', { TEMPORAL_PAYLOAD_KEYS: '' }),
    ]);
    expect(shown.stdout).toMatch(
      /Status +running\nTenant +tenant-1\n[^]+\nrun_flow_pipeline +text-processing +started +1 of 2/,
    );
    expect(shown.stdout).not.toContain(PRIVATE_TEXT);
    expect(keyless.json()).toMatchObject({
      status: 'running',
      pending_activities: [{ activity: 'run_flow_pipeline' }],
      warnings: [expect.stringContaining('TEMPORAL_PAYLOAD_KEYS')],
    });

    const canceled = await cis(['cancel', runIdOf('held'), '--json']);
    expect(canceled.code).toBe(0);
    expect([canceled.json()]).toEqual(await cp.receipts(String(canceled.json().command_id)));
    expect(canceled.json()).toMatchObject({ request_id: 'held', workflow: 'canceled', cleanup: 'complete' });
    expect(await waiting.ended).toMatchObject({ code: 4 });
  });

  it('neither shows nor uploads anything of a run that was cancelled after its end', async () => {
    await cp.ask(cp.envelope({ version: 2, requestId: 'ended', request: DAY }));
    await cp.cancel(cp.command('ended'));
    const [shown, resent] = await Promise.all([
      cis(['runs', 'show', ...ids('ended'), '--content', '--json', '--html', pageFile('ended')]),
      cis(['submit', ...ids('ended'), '--by-reference', '--json'], DAY),
    ]);
    expect([shown.code, resent.code]).toEqual([4, 4]);
    expect(existsSync(pageFile('ended'))).toBe(false);
    expect(shown.json()).toMatchObject({ status: 'canceled', workflow_status: 'completed' });
    expect(shown.json()).not.toHaveProperty('result');
    expect(await cp.objectsOf('ended')).toEqual([]);
  });

  it('passes over a forged receipt, and tells a partial one by its exit code', async () => {
    // The worker does not know this key, so the test alone answers.
    const keys = 'other:secret';
    const canceling = startCis(['cancel', ...ids('forged')], {
      env: envWith({ FLOW_CANCELLATION_KEYS: keys }),
    });
    const { json: command } = await system.waitForRecord(
      system.topics.cancellations,
      ({ key }) => key === 'forged',
    );
    const receipt = {
      ...(command as CancellationCommand),
      contract_version: FLOW_CANCELLATION_RECEIPTS_V1,
      workflow: 'fenced',
      cleanup: 'complete',
      deleted_objects: 0,
      completed_at: new Date().toISOString(),
    };
    await system.send(receipt, { topic: system.topics.receipts });
    await system.waitFor('the warning', () => canceling.written.stderr.includes('does not verify'));
    await system.send(Keyring.parse(keys).sign({ ...receipt, cleanup: 'partial' }), {
      topic: system.topics.receipts,
    });

    const { code, stdout } = await canceling.ended;
    expect(code).toBe(5);
    expect(stdout).toMatch(/Clean-up +partial/);
  });

  it('tells a missing run by its exit code', async () => {
    const missing = await cis(['runs', 'show', ...ids('never-sent'), '--json']);
    expect([missing.code, missing.json().error]).toEqual([3, 'run_not_found']);
  });
});

describe('cis dlq', () => {
  const runRecords = () => system.records(system.topics.runs());
  const invalid = (requestId: string, padding = '') => ({
    ...cp.envelope({ version: 1, requestId }),
    payload: { note: PRIVATE_TEXT, padding },
  });

  async function deadLetter(value: object, options?: Parameters<TestSystem['send']>[1]) {
    const { offset } = await system.send(value, options);
    return system.waitForDeadLetter(({ source }) => source.offset === offset);
  }

  it('lists without content, and replays the very bytes and headers of the letters that it may', async () => {
    const stored = await cp.byReference(cp.envelope({ version: 2, requestId: 'late-object', request: DAY }));
    await system.s3.send(
      new DeleteObjectCommand({ Bucket: system.bucket, Key: stored.payload_ref.object_key }),
    );
    const spaced = Buffer.from(`\ufeff${JSON.stringify(stored, null, 3)}\r\n`);
    const large = Buffer.from(JSON.stringify(invalid('huge', 'x'.repeat(1_800_000))));

    const first = await deadLetter(spaced, { key: 'its-own-key', headers: { origin: 'cp' } });
    const mistyped = await deadLetter(cp.envelope({ version: 1, requestId: 'mistyped' }), {
      headers: { [MODE_HEADER]: 'preview' },
    });
    const byReference = await deadLetter(large, { compression: 'gzip' });
    expect(byReference).toHaveProperty('original_ref');
    await deadLetter(invalid('withdrawn'));
    await cp.cancel(cp.command('withdrawn'));
    // Letters whose source record is gone, one that is repeated, and one that points elsewhere.
    const gone = (offset: number) => ({ source: { ...first.source, offset } });
    const elsewhere = { source: { ...first.source, topic: system.topics.cancellations } };
    for (const letter of [
      { ...mistyped, ...gone(900) },
      { ...byReference, ...gone(901) },
      first,
      { ...first, ...elsewhere },
    ]) {
      await system.send(letter, { topic: system.topics.dlq, key: `copy${ESCAPE}` });
    }
    await cp.byReference(cp.envelope({ version: 2, requestId: 'late-object', request: DAY }));
    const before = (await runRecords()).length;

    const [listed, dryRun, unselected] = await Promise.all([
      cis(['dlq', 'list']),
      cis(['dlq', 'replay', '--all', '--dry-run', '--json']),
      cis(['dlq', 'replay']),
    ]);
    expect(listed.stdout).toMatch(
      /^0:0 +\S+Z +tenant-1 +late-object +inline +invalid_flow_run_artifact +payload_ref.object_key must name/m,
    );
    expect(listed.stdout).toMatch(/^0:2 .+ tenant-1 +huge +stored /m);
    expect(listed.stdout).not.toMatch(new RegExp(`${PRIVATE_TEXT}|[^\\P{Cc}\\n]`, 'u'));
    expect([listed.code, dryRun.code, unselected.code]).toEqual([0, 5, 2]);
    expect(dryRun.json().letters).toMatchObject([
      { outcome: 'would_replay' },
      { outcome: 'would_replay' },
      { outcome: 'would_replay', still_refused: 'invalid_flow_run' },
      ...['flow_canceled', 'possible_preview', 'headers_unknown', 'duplicate', 'unknown_topic'].map(
        (reason) => ({ reason }),
      ),
    ]);
    expect(await runRecords()).toHaveLength(before);

    expect(await cis(['dlq', 'replay', '0:0', '0:1', '0:4', '0:5', '--assume-live'])).toMatchObject({
      code: 5,
    });
    const [again, preview, fromStore, ...others] = (await runRecords()).slice(before);
    expect(again).toMatchObject({ key: 'its-own-key', headers: { origin: 'cp' }, value: spaced });
    expect(preview?.headers).toEqual({ [MODE_HEADER]: 'preview' });
    expect(fromStore?.value?.equals(large)).toBe(true);
    expect(others).toEqual([]);
    expect(await system.waitForResult('late-object', { count: 2 })).toMatchObject({ status: 'completed' });
    await system.waitForResult('mistyped', { count: 2 });
    expect(await cp.workflowOf('mistyped')).toBeUndefined();
  });
});

describe('cis doctor', () => {
  const doctor = async (args: string[], env?: NodeJS.ProcessEnv) => {
    const { code, stdout, stderr, json } = await cis(['doctor', '--json', ...args], '', env);
    const findings = json().findings as { check: string; status: string; message: string; remedy?: string }[];
    for (const [name, secret] of Object.entries(envWith(env))) {
      if (/SECRET|TOKEN|KEYS$/.test(name) && secret) expect(stdout + stderr).not.toContain(secret);
    }
    const faults = findings.filter(({ status }) => status !== 'ok');
    for (const { remedy } of faults) expect(remedy).toBeTruthy();
    return {
      code,
      checks: [...new Set(findings.map(({ check }) => check))],
      faults: faults.map(({ status, message }) => `${status}: ${message}`),
    };
  };

  it('passes a sound system, but for the workers that are missing, and calls no model', async () => {
    const calls = await system.provider.count();
    expect(await doctor(['--app', 'broker', '--timeout', '60'])).toEqual({
      code: 0,
      checks: ['settings', 'topics', 'namespace', 'keys', 'bucket', 'ffmpeg', 'provider'],
      faults: [
        'warning: No worker polls audio-processing, vision-processing, document-processing, video-processing',
      ],
    });
    expect((await system.provider.count()).count).toBe(calls.count);
  });

  it('names what is wrong in each part', async () => {
    const provider = await serveOnLoopback((request, response) =>
      response.writeHead(401).end(request.headers.authorization),
    );
    const { code, faults } = await doctor(['--app', 'broker', '--timeout', '60'], {
      BROKER_GRACEFUL_SHUTDOWN_SECONDS: '5',
      CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC: `${system.topics.dlq}-missing`,
      TEMPORAL_NAMESPACE: 'no-such-namespace',
      FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'not-the-secret',
      FFPROBE_BIN: join(system.directory, 'ffprobe'),
      OPENROUTER_BASE_URL: provider.url,
    }).finally(() => provider.close());
    expect(code).toBe(78);
    expect(faults).toEqual(
      [
        /^failed: BROKER_GRACEFUL_SHUTDOWN_SECONDS must be at least 960.+\(broker\)$/,
        /^failed: Missing topics: \S+dlq.v1-missing$/,
        /^failed: The namespace no-such-namespace does not exist$/,
        /^failed: The list of retained workflows is unavailable \(NamespaceNotFoundError\)$/,
        /^failed: The store refuses access/,
        /^failed: FFPROBE_BIN must name/,
        /^failed: \S+ refuses the key \(HTTP 401\)$/,
      ].map((pattern) => expect.stringMatching(pattern) as string),
    );
  });

  it('fails for each retired key that a retained run needs, also among more runs than one page holds', async () => {
    const messages = Array.from({ length: 500 }, () => aMessage({ text: 'palabra '.repeat(300) }));
    const request = aRequest({ conversations: [aConversation('chat-1', messages)] });
    await cp.ask(await cp.byReference(cp.envelope({ version: 3, requestId: 'split-keys', request })));
    for (let index = 0; index < 50; index++)
      await system.temporal.workflow.start('Unserved', {
        workflowId: `filler-${index}`,
        taskQueue: 'unserved',
      });
    await system.waitFor('the listing', async () => (await system.temporal.workflow.count()).count > 50);
    const keys = (env?: NodeJS.ProcessEnv) => doctor(['keys', '--timeout', '60'], env);
    const next = `next:${'n'.repeat(32)}`;
    const lacks = (keyring: string) => expect.stringMatching(`^failed: ${keyring} lacks the key `) as string;

    expect(
      await keys({ TEMPORAL_PAYLOAD_KEYS: `${next},${String(system.settings.TEMPORAL_PAYLOAD_KEYS)}` }),
    ).toMatchObject({ code: 0, faults: [] });
    expect(await keys({ TEMPORAL_PAYLOAD_KEYS: next })).toMatchObject({
      code: 1,
      faults: [lacks('TEMPORAL_PAYLOAD_KEYS')],
    });
    const { faults } = await keys({ FLOW_ARTIFACT_SIGNING_KEYS: next, FLOW_INTENT_KEYS: next });
    expect(faults.sort()).toEqual([lacks('FLOW_ARTIFACT_SIGNING_KEYS'), lacks('FLOW_INTENT_KEYS')]);
  });

  it('warns of a topic with chats and no retention, and of versions on offer that cannot be verified', async () => {
    const name = `${system.topics.dlq}-plain`;
    const env = { CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: name, FLOW_INTENT_KEYS: '' };
    await cis(['provision', '--partitions', '1'], '', env);
    expect((await doctor(['topics', 'keys', '--app', 'text-worker', '--timeout', '60'], env)).faults).toEqual(
      expect.arrayContaining([
        `warning: No retention is set, so the cluster's default decides when chats leave ${name}`,
        'warning: The manifest offers v3 and v5, which a broker refuses without FLOW_INTENT_KEYS',
      ]),
    );
    await cis(['provision'], '', { ...env, CIS_TOPIC_RETENTION_DAYS: '7' });
    expect((await doctor(['topics', '--timeout', '60'], env)).faults).toEqual([]);
  });

  it('gives up on servers that never answer', async () => {
    await using silent = createServer((socket) => socket.on('error', () => undefined).resume());
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    const address = `127.0.0.1:${(silent.address() as AddressInfo).port}`;
    const { code, faults } = await doctor(
      ['topics', 'namespace', 'keys', 'bucket', 'provider', '--timeout', '1'],
      {
        KAFKA_BOOTSTRAP_SERVERS: address,
        TEMPORAL_ADDRESS: address,
        ...Object.fromEntries(
          ['FLOW_ARTIFACTS_ENDPOINT', 'OPENROUTER_BASE_URL', 'GROQ_BASE_URL'].map((name) => [
            name,
            `http://${address}`,
          ]),
        ),
      },
    );
    expect(code).toBe(1);
    expect(faults).toEqual(
      Array(6).fill(expect.stringMatching(/^failed: .+ is unavailable \(TimeoutError\)$/)),
    );
  });
});
