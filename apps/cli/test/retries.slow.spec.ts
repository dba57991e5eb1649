import { brokerRunId } from '@cis/canonicalization';
import { MINIMAL_RESULT_PROFILE, type RunDocument } from '@cis/contracts';
import { recordHistory, RECORDING, runIdOf, TENANT } from '@cis/e2e';
import { solidImage } from '@cis/e2e/media';
import { callsFor, reportIn } from '@cis/e2e/split';
import { RunRetries, TemporalGateway, TemporalRuns } from '@cis/launcher';
import { hasTenantAttribute } from '@cis/provisioning';
import { settingsFrom } from '@cis/runtime';
import { TemporalSettings } from '@cis/temporal-connection';
import { CHUNK_WORKFLOW, SUMMARY_FIELD, TASK_QUEUES, TENANT_ATTRIBUTE } from '@cis/workflows';
import { cis, cp, dayWith, files, listed, system, withFamilySystem } from './family-system';

const UNUSABLE = { match: { schema: 'daily_report' }, action: 'invalid_json' } as const;
let gateway: TemporalGateway;

withFamilySystem(['cancellation-worker'], {
  REPORT_SAFETY_NET: 'true',
  REPORT_OUTAGE_PATIENCE_SECONDS: '0',
  ...(RECORDING && { TEMPORAL_PAYLOAD_KEYS: undefined }),
});
beforeAll(() => void (gateway = new TemporalGateway(settingsFrom(TemporalSettings, system.settings))));
beforeEach(() => system.provider.reset());
afterAll(() => gateway.close());

const retry = async (requestId: string, tenant = TENANT) =>
  (await cis(['runs', 'retry', '--tenant', tenant, '--request', requestId, '--json'])).json().runs;
const retries = () => new RunRetries(gateway, new TemporalRuns(gateway));
const executionOf = async (requestId: string) => String((await cp.workflowOf(requestId))?.runId);

async function screenWritten(requestId: string, request = dayWith('hola')) {
  await system.provider.behave({ rules: [UNUSABLE] });
  const envelope = cp.envelope({ version: 2, requestId, request });
  expect((await reportIn(system, await cp.ask(envelope))).metadata.model).toBe('builtin/screen');
  await system.provider.reset();
  return envelope;
}

describe('a retry', () => {
  it("replaces the screen's report, reads only the picture that had failed, and answers a resend too", async () => {
    const [red, blue] = await Promise.all([solidImage('red'), solidImage('blue')]);
    let isServed = false;
    const read = files.serve(red);
    const missed = files.serve((response) => (isServed ? response.end(blue) : response.writeHead(404).end()));
    const pictures = [read, missed].map(({ url }) => ({ type: 'image', media_url: url }));
    const envelope = await screenWritten('screen', dayWith('hola', 1, pictures));
    await listed('error=report_by_screen', 1);
    isServed = true;

    expect(await retry('screen')).toMatchObject([{ outcome: 'ordered', delivery: 'topic' }]);
    const report = await reportIn(system, await system.waitForResult('screen', { count: 2 }));
    expect(report.metadata).toMatchObject({ degraded: false, safety_net: { rungs: ['primary'] } });
    expect([read.responses.length, (await callsFor(system, 'image_description')).length]).toEqual([1, 1]);
    expect(await cp.ask(envelope)).toMatchObject({
      result: { output: report.output },
      metadata: { retry: 1 },
    });
    expect(await retry('screen')).toMatchObject([{ outcome: 'skipped', reason: 'has_report' }]);
    await listed('error=report_by_screen', 0);
    await recordHistory(system, runIdOf('screen'), 'retry-with-summary');
  });

  it('delivers a withheld report in the profile that CP asked for', async () => {
    await system.provider.behave({
      rules: [{ match: { schema: 'content_trust_verdict' }, action: 'refuse' }],
    });
    const envelope = cp.envelope({ version: 5, requestId: 'withheld', trustMode: 'enforce' });
    await cp.ask(envelope, { ...envelope, result_delivery: { profile: MINIMAL_RESULT_PROFILE } });
    await listed('error=report_withheld', 1);
    await system.provider.reset();

    expect((await cis(['runs', 'retry', '--error', 'report_withheld'])).code).toBe(0);
    expect(await system.waitForResult('withheld', { count: 2 })).toMatchObject({
      result: { profile: MINIMAL_RESULT_PROFILE, content_trust_assessment: { deliverable: true } },
    });
  });

  it('of an HTTP run is read over HTTP, and needs no Kafka', async () => {
    await system.provider.behave({ rules: [UNUSABLE] });
    const api = system.app('analyze-api');
    const { run_id } = (await (
      await api.fetch('/analyze?wait=60', { json: dayWith('hola') })
    ).json()) as RunDocument;
    await system.provider.reset();

    const { json } = await cis(['runs', 'retry', run_id, '--json'], { KAFKA_BOOTSTRAP_SERVERS: undefined });
    expect(json().runs).toMatchObject([{ outcome: 'started', delivery: 'http' }]);
    expect(await (await api.fetch(`/runs/${run_id}?wait=60`)).json()).toMatchObject({
      result: { metadata: { safety_net: { rungs: ['primary'] } } },
    });
  });

  it('is made once, even for an operator who saw the failure before the first retry had ended', async () => {
    await screenWritten('late');
    const [runId, failed] = [runIdOf('late'), await executionOf('late')];
    const stale = await gateway.describeUndecoded(runId);
    const first = await retries().retry(runId, failed);
    await system.temporal.workflow.getHandle(runId).result();

    jest.spyOn(gateway, 'describeUndecoded').mockResolvedValueOnce(stale);
    expect((await retries().retry(runId, failed))?.executionId).toBe(first?.executionId);
    expect(await callsFor(system, 'daily_report')).toHaveLength(1);
  });

  it('never revives a cancelled run, even if it was ordered or started first', async () => {
    await screenWritten('canceled');
    await system.app('broker').kill('SIGTERM');
    expect(await retry('canceled')).toMatchObject([{ outcome: 'ordered' }]);
    const closed = await executionOf('canceled');
    await cp.cancel(cp.command('canceled'));
    await system.app('broker').restart();
    await system.waitForCommit();
    expect(await executionOf('canceled')).toBe(closed);
    expect(await retry('canceled')).toMatchObject([{ outcome: 'skipped', reason: 'canceled' }]);
    await listed('status=canceled', 1);

    // This start stands for one whose look at the tombstone came a moment before the cancellation.
    await retries().retry(runIdOf('canceled'), closed);
    await expect(system.temporal.workflow.getHandle(runIdOf('canceled')).result()).rejects.toThrow();
    expect([(await system.provider.count()).count, (await system.results('canceled')).length]).toEqual([
      0, 1,
    ]);
  });

  it("leaves alone a run that was cancelled in Temporal's UI, and takes one that was terminated", async () => {
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    for (const requestId of ['ui', 'terminated']) await system.send(cp.envelope({ version: 1, requestId }));
    await system.provider.waitForRequests(2);
    await system.temporal.workflow.getHandle(runIdOf('ui')).cancel();
    await system.temporal.workflow.getHandle(runIdOf('terminated')).terminate();
    await listed('error=workflow_canceled', 1);
    await listed('error=workflow_terminated', 1);
    await system.waitForCommit();
    await system.provider.reset();

    expect(await retry('ui')).toMatchObject([{ outcome: 'skipped', reason: 'canceled' }]);
    expect(await retries().retry(runIdOf('ui'), await executionOf('ui'))).toBeUndefined();
    await retry('terminated');
    expect(await system.waitForResult('terminated', { count: 2 })).toMatchObject({ status: 'completed' });
  });
});

describe('usage', () => {
  it('includes an attempt that Temporal retried', async () => {
    await system.app('analyze-api').restart({ REPORT_SAFETY_NET: 'false' });
    // The first answer is paid for, and the call that would correct it fails the attempt.
    const rules = [
      { ...UNUSABLE, times: 1 },
      { action: 'status', status: 503, times: 3 },
    ] as const;
    await system.provider.behave({ rules: [...rules] });
    const headers = { 'x-tenant-id': 'twice' };
    const answer = await system
      .app('analyze-api')
      .fetch('/analyze?wait=60', { json: dayWith('hola'), headers });
    expect(await answer.json()).toMatchObject({ result: { metadata: { usage: { calls: 1 } } } });
    await listed('tenant=twice&status=completed', 1);

    expect((await cis(['usage', '--tenant', 'twice', '--json'])).json()).toMatchObject({
      total: { calls: 2 },
    });
  });
});

describe('a run without a summary, a delivery or the search attribute', () => {
  it('is listed, counted, retried and erased all the same', async () => {
    await screenWritten('template', dayWith('hola'));
    const [tenantId, runId] = ['earlier', brokerRunId('earlier', 'template')];
    const {
      wardian_delivery,
      [SUMMARY_FIELD]: summary,
      ...memo
    } = (await cp.workflowOf('template'))?.memo ?? {};
    expect([wardian_delivery, summary]).toMatchObject([
      { envelope: {} },
      { notices: expect.arrayContaining(['report_by_screen']) as unknown },
    ]);
    const input = (await gateway.input(runIdOf('template'))) as object;
    await system.provider.behave({ rules: [UNUSABLE] });
    await system.temporal.workflow.execute(CHUNK_WORKFLOW, {
      workflowId: runId,
      taskQueue: TASK_QUEUES.orchestration,
      args: [{ ...input, run_id: runId, tenant_id: tenantId, artifact_tenant_id: tenantId }],
      memo: { ...memo, wardian_tenant_id: tenantId },
    });
    const { count: calls } = await system.provider.count();
    await system.provider.reset();

    expect(await listed('tenant=earlier&error=report_by_screen', 1)).toMatchObject([{ run_id: runId }]);
    expect((await cis(['usage', '--tenant', tenantId, '--json'])).json()).toMatchObject({ total: { calls } });
    expect(await retry('template', tenantId)).toMatchObject([{ outcome: 'ordered', delivery: 'resend' }]);
    await system.waitForCommit();
    expect(
      await cp.ask(cp.envelope({ version: 2, requestId: 'template', tenantId, request: dayWith('hola') })),
    ).toMatchObject({
      tenant_id: tenantId,
      metadata: { retry: 1 },
    });
    const erased = await cis(['erase', '--tenant', tenantId, '--yes', '--json'], {
      ENABLE_CIS_PROMPT_LAB: 'false',
    });
    expect(erased.json()).toMatchObject({ erased: { runs: 1, histories: 2 } });
  });

  it('is what a namespace without the attribute gets', async () => {
    const { namespace } = system.temporal.options;
    expect((await cp.workflowOf('template'))?.typedSearchAttributes.get(TENANT_ATTRIBUTE)).toMatch(
      /^[0-9a-f]{16}$/,
    );
    await system.temporal.connection.operatorService.removeSearchAttributes({
      namespace,
      searchAttributes: [TENANT_ATTRIBUTE.name],
    });
    await system.waitFor('the attribute to go', async () => !(await hasTenantAttribute(system.temporal)));

    const request = dayWith('hola', 60);
    expect(
      await cp.ask(cp.envelope({ version: 1, requestId: 'plain', tenantId: 'plain', request })),
    ).toMatchObject({
      status: 'completed',
    });
    expect(await listed('tenant=plain', 1)).toMatchObject([{ request_id: 'plain' }]);
  });
});
