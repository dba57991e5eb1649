import { parse } from 'csv-parse/sync';
import { brokerRunId } from '@cis/canonicalization';
import { conforms, ErasureStatement, type FlowRunEnvelope, type RunDocument, RunList } from '@cis/contracts';
import type { ModelUsage } from '@cis/contracts/core';
import { solidImage } from '@cis/e2e/media';
import { callsFor, reportIn } from '@cis/e2e/split';
import { PROMPT_LAB_API_PATH, type Snapshot } from '@cis/prompt-lab-contract';
import { cis, cp, dayWith, everythingHeld, files, listed, system, withFamilySystem } from './family-system';

const [NORTH, SOUTH, FORMULA] = ['north', 'south', '=1+1'];
const TENANTS = [NORTH, SOUTH, FORMULA];
const phraseOf = (tenant: string) =>
  `the ${['violet', 'amber', 'olive'][TENANTS.indexOf(tenant)]} kettle sings`;
const DAYS = Array.from({ length: 50 }, (_, index) => ({
  tenantId: TENANTS[index % 3] ?? '',
  requestId: `day-${index}`,
  version: (index % 5) + 1,
  isSplit: index < 3,
  hasPicture: index < 6,
  isStored: index % 4 === 0,
}));
const sent = new Map<string, FlowRunEnvelope>();

withFamilySystem(['prompt-lab-api'], { CIS_TENANT_API_TOKENS: 'south:south-token' });

const api = (...call: Parameters<ReturnType<typeof system.app>['fetch']>) =>
  system.app('analyze-api').fetch(...call);
const usage = async (...args: string[]) =>
  (await cis(['usage', '--json', ...args])).json() as { rows: Record<string, unknown>[]; total: ModelUsage };

// Each test goes on from the one before.
describe('fifty failed runs of three families', () => {
  it('are listed by tenant, status and error, a page at a time', async () => {
    await system.provider.behave({ rules: [{ match: { schema: 'daily_report' }, action: 'invalid_json' }] });
    const picture = await solidImage('red');
    for (const { isSplit, hasPicture, isStored, ...address } of DAYS) {
      const more = hasPicture ? [{ type: 'image', media_url: files.serve(picture).url }] : [];
      const inline = cp.envelope({
        ...address,
        request: dayWith(phraseOf(address.tenantId), isSplit ? 60 : 1, more),
      });
      const envelope = {
        ...(isStored ? await cp.byReference(inline) : inline),
        trace_id: `trace-${address.requestId}`,
      };
      sent.set(address.requestId, envelope);
      await system.send(envelope);
    }
    await system.waitFor('50 failures', async () => (await system.results()).length === 50);
    await listed('status=failed&error=model_output_invalid&since=1h', 50);

    const pages: RunList[] = [];
    for (let cursor: string[] | undefined = []; cursor;) {
      const page = (
        await cis(['runs', 'list', '--tenant', ' north ', '--limit', '7', '--json', ...cursor])
      ).json();
      if (!conforms(RunList, page)) throw new Error('The page breaks its contract');
      pages.push(page);
      cursor = page.next_cursor === undefined ? undefined : ['--cursor', page.next_cursor];
    }
    expect(pages.map(({ runs }) => runs.length)).toEqual([7, 7, 3]);
    expect(pages.flatMap(({ runs }) => runs.map(({ request_id }) => request_id)).sort()).toEqual(
      DAYS.flatMap(({ tenantId, requestId }) => (tenantId === NORTH ? requestId : [])).sort(),
    );
    expect([await listed('status=completed', 0), await listed('error=provider_5xx', 0)]).toEqual([[], []]);
    const { stdout } = await cis(['runs', 'list', '--status', 'failed', '--limit', '1']);
    expect(stdout).toMatch(/day-\d+ +daily +failed +0 +model_output_invalid/);
  });

  it("show a tenant's token only its own, and refuse a filter that cannot be meant", async () => {
    const own = (await (await api('/runs', { token: 'south-token' })).json()) as RunList;
    expect(own.runs.map(({ tenant_id }) => tenant_id)).toEqual(Array(17).fill(SOUTH));
    expect((await api('/runs?tenant=north', { token: 'south-token' })).status).toBe(403);
    expect((await api('/runs', { token: null })).status).toBe(401);

    const faults = [
      'tennant=north',
      'tenant=',
      'status=done',
      'error=provder_5xx',
      'since=2026-06-15',
      'limit=0',
    ];
    for (const query of [...faults, 'cursor=%21', 'cursor=AAAA.'])
      expect([query, (await api(`/runs?${query}`)).status]).toEqual([query, 400]);
  });

  it('count in the usage, although they have no report', async () => {
    const { total, rows } = await usage();
    expect(total.calls).toBe((await system.provider.count()).count);
    expect(Math.min(total.prompt_tokens, total.completion_tokens, total.cost)).toBeGreaterThan(0);
    expect(new Set(rows.map(({ tenant }) => tenant))).toEqual(new Set(TENANTS));

    const csv = parse((await cis(['usage', '--csv', '--by', 'tenant'])).stdout);
    expect(csv.map(([tenant]) => tenant)).toEqual(['tenant', "'=1+1", NORTH, SOUTH]);
  });

  it('are retried once by two operators, to fifty completed results under their own ids', async () => {
    const before = await usage();
    await system.provider.reset();
    const planned = (await cis(['runs', 'retry', '--all', '--dry-run', '--json'])).json();
    expect(planned.runs).toEqual(Array(50).fill(expect.objectContaining({ outcome: 'would_retry' })));
    await listed('status=failed', 50);

    // Both give their orders before a broker has seen either.
    await system.app('broker').kill('SIGTERM');
    const operators = await Promise.all([
      cis(['runs', 'retry', '--all']),
      cis(['runs', 'retry', '--since', '1h']),
    ]);
    expect(operators.map(({ code }) => code)).toEqual([0, 0]);
    await system.app('broker').restart();
    await system.waitFor('an answer to each order', async () => (await system.results()).length >= 150);

    const results = await system.results();
    for (const { tenantId, requestId, version } of DAYS) {
      const { trace_id, intent_fingerprint } = sent.get(requestId) ?? {};
      const [failure, ...retried] = results.filter(({ request_id }) => request_id === requestId);
      expect(retried).toHaveLength(2);
      for (const result of retried) {
        expect(result).toMatchObject({
          contract_version: `content-intelligence.flow-results.v${version}`,
          status: 'completed',
          run_id: brokerRunId(tenantId, requestId),
          trace_id,
          metadata: { retry: 1 },
        });
        expect([result.intent_fingerprint, result.privacy_decision]).toEqual([
          intent_fingerprint,
          failure?.privacy_decision,
        ]);
      }
    }
    expect(await callsFor(system, 'daily_report')).toHaveLength(50);
    expect((await listed('status=completed', 50)).map(({ retries }) => retries)).toEqual(Array(50).fill(1));
    await listed('', 50);
    expect((await usage()).total.calls).toBe(before.total.calls + (await system.provider.count()).count);
  });

  it('keep the pictures that were read, in a split run too', async () => {
    expect(await callsFor(system, 'image_description')).toEqual([]);
    for (const { requestId } of DAYS.filter(({ hasPicture }) => hasPicture)) {
      const report = await reportIn(system, await system.waitForResult(requestId, { count: 2 }));
      expect(report.media_processed).toMatchObject([{ status: 'completed' }]);
      expect(JSON.stringify(report)).not.toContain('cis_tally');
    }
  });

  it('leave nothing of the family that is erased, and all of the other two', async () => {
    const lab = system.app('prompt-lab-api');
    for (const tenantId of TENANTS) {
      const request = dayWith(phraseOf(tenantId));
      const json = cp.envelope({ version: 1, requestId: 'snapshot', tenantId, request });
      const { snapshot_id } = (await (
        await lab.fetch(`${PROMPT_LAB_API_PATH}/snapshots`, { json })
      ).json()) as Snapshot;
      await lab.fetch(`${PROMPT_LAB_API_PATH}/snapshots/${snapshot_id}?wait=60`);
    }
    const ofNorth = (requestId: string, tenantId = NORTH) =>
      cp.envelope({ version: 2, requestId, tenantId, request: dayWith(phraseOf(NORTH)) });
    const overHttp = await api('/analyze?wait=60', {
      json: ofNorth('').payload,
      headers: { 'x-tenant-id': NORTH },
    });
    expect(((await overHttp.json()) as RunDocument).status).toBe('completed');
    await cp.ask(ofNorth('padded', 'north '));
    // This one is refused, and too large for its dead letter to hold.
    await system.send(
      { ...ofNorth('refused'), payload: { note: phraseOf(NORTH).repeat(90_000) } },
      { compression: 'gzip' },
    );
    await system.waitForDeadLetter(({ original_ref }) => original_ref !== undefined);
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    const calls = (await system.provider.count()).count;
    await system.send(ofNorth('running'));
    await system.provider.waitForRequests(calls + 1);
    await system.app('broker').kill();
    await system.send(await cp.byReference(ofNorth('waiting')));
    await listed('tenant=north', 20);

    const holding = async (text: string) =>
      [...(await everythingHeld())].flatMap(([name, content]) => (content.includes(text) ? name : [])).sort();
    const others = () => Promise.all([SOUTH, FORMULA].map((tenant) => holding(phraseOf(tenant))));
    const othersBefore = await others();
    expect(new Set((await holding(phraseOf(NORTH))).map((name) => name.split(':')[0]))).toEqual(
      new Set(['store', 'temporal', 'lab']),
    );

    const erase = ['erase', '--tenant', NORTH, '--json'];
    expect((await cis(erase)).code).toBe(2);
    expect((await cis([...erase, '--yes'])).json()).toMatchObject({ error: 'settings_invalid' });
    // No run can stop while its worker is frozen, so this call ends half way.
    const env = { PROMPT_LAB_URL: lab.url };
    system.app('orchestration-worker').signal('SIGSTOP');
    expect((await cis([...erase, '--yes', '--timeout', '8'], env)).code).toBe(75);
    system.app('orchestration-worker').signal('SIGCONT');
    const statement = (await cis([...erase, '--yes'], env)).json();

    expect(statement).toMatchObject({ tenant_id: NORTH, erased: { runs: 22, snapshots: 1 } });
    expect(
      conforms(ErasureStatement, statement) && cp.keyring('FLOW_CANCELLATION_KEYS').verify(statement),
    ).toBe(true);
    expect(statement.expiring).toEqual(
      expect.arrayContaining([
        { kind: 'kafka_topic', name: system.topics.dlq, expires_by: expect.any(String) as unknown },
        { kind: 'store_prefix', name: 'flow-runs/', expires_by: expect.any(String) as unknown },
      ]),
    );

    // Neither the records that were left in the topic nor one that is sent again bring anything back.
    await system.provider.reset();
    const answered = (await system.results()).length;
    await system.send(sent.get('day-3') ?? {});
    await system.app('broker').restart();
    await system.waitForCommit();
    expect([(await system.results()).length, (await system.provider.count()).count]).toEqual([answered, 0]);
    expect([await holding(phraseOf(NORTH)), await holding('"north')]).toEqual([[], []]);
    expect(await others()).toEqual(othersBefore);
    await listed('', 33);
    expect((await cis(['erase', '--tenant', NORTH, '--yes', '--backlog-only'], env)).stdout).toContain(
      '0 histories, 0 objects, 0 snapshots',
    );
  });
});
