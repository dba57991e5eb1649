import { rm, writeFile } from 'node:fs/promises';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { ControlPlane, startSystem, type TestSystem } from '@cis/e2e';

describe("the broker's wait for a run that may be split", () => {
  let system: TestSystem;
  let cp: ControlPlane;

  async function sendHeld(requestId: string): Promise<number> {
    await system.provider.reset();
    await system.provider.behave({ rules: [{ match: { body_includes: 'Hola' }, action: 'hold', times: 1 }] });
    const { offset } = await system.send(cp.envelope({ version: 1, requestId }));
    await system.provider.waitForRequests(1);
    return offset;
  }

  async function expectUnansweredThenCompleted(requestId: string, offset: number) {
    expect([
      await system.results(requestId),
      await system.diagnostics(requestId),
      await system.committedOffset(),
    ]).toEqual([[], [], offset]);
    const calls = (await system.provider.count()).count;
    await system.provider.release();
    await system.waitForCommit();
    expect(await system.results(requestId)).toMatchObject([{ status: 'completed' }]);
    expect((await system.provider.count()).count).toBe(calls);
  }

  const pendings = (requestId: string) =>
    system
      .app('broker')
      .logs()
      .filter((line) => line.event === 'broker_split_result_pending' && line.request_id === requestId).length;

  beforeAll(async () => {
    const env = { BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: '1', BROKER_RESULT_TIMEOUT_SECONDS: '1' };
    system = await startSystem({ apps: ['broker', 'orchestration-worker', 'text-worker'], env });
    cp = new ControlPlane(system);
  });
  afterAll(() => system.stop());

  it('begins anew in the same process, and a restart behind it publishes no later record again', async () => {
    const broker = system.app('broker');
    const offset = await sendHeld('patient');
    await cp.ask(cp.envelope({ version: 1, requestId: 'overtakes' }));
    await system.waitFor('two windows', () => pendings('patient') >= 2);

    expect(await broker.kill('SIGTERM')).toMatchObject({ code: 0 });
    await broker.restart();
    await expectUnansweredThenCompleted('patient', offset);
    expect(await system.results('overtakes')).toHaveLength(1);
  });

  it('is let go on quiesce when its window ends, and taken up again on release', async () => {
    const marker = String(system.settings.CIS_QUIESCE_MARKER_PATH);
    const offset = await sendHeld('quiesced');
    await writeFile(marker, '');
    await system.waitFor('the release', () =>
      system
        .app('broker')
        .logs()
        .some((line) => line.request_id === 'quiesced' && line.fate === 'leave_uncommitted'),
    );
    const newcomer = await system.startApp('text-worker', { waitUntilReady: false });
    await newcomer.waitForLog('quiesce_gate_waiting');
    expect(newcomer.logs().map(({ event }) => event)).not.toContain('temporal_worker_polling');

    await rm(marker);
    await newcomer.waitForLog('temporal_worker_polling');
    await expectUnansweredThenCompleted('quiesced', offset);
  });

  it('ends the process at one record in flight, and stays patient after the flag is switched off', async () => {
    const broker = system.app('broker');
    await broker.kill('SIGTERM');
    await broker.restart({ BROKER_KAFKA_MAX_POLL_RECORDS: '1' });
    const offset = await sendHeld('alone');
    expect(await broker.exited).toMatchObject({ code: 1 });

    await broker.restart({ REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'false' });
    await system.waitFor('another window', () => pendings('alone') >= 2);
    await expectUnansweredThenCompleted('alone', offset);
  });

  it('times out while the flag is off, and is patient with the same run once it is on', async () => {
    const broker = system.app('broker');
    await sendHeld('early');
    expect(await system.waitForResult('early')).toMatchObject({ error: 'broker_result_timeout' });

    await broker.kill('SIGTERM');
    await broker.restart();
    await system.send(cp.envelope({ version: 1, requestId: 'early' }));
    await system.waitFor('a window', () => pendings('early') >= 1);
    await system.provider.release();
    expect(await system.waitForResult('early', { count: 2 })).toMatchObject({ status: 'completed' });
  });

  describe('in a drain, with a long window', () => {
    const fateOf = (requestId: string) =>
      system.waitFor(
        'its fate',
        () =>
          system
            .app('broker')
            .logs()
            .find((line) => line.request_id === requestId && line.event === 'flow_run_record_settled')?.fate,
      );

    async function restartBroker(env: object): Promise<void> {
      await system.app('broker').kill('SIGTERM');
      await system.app('broker').restart({ BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: '600', ...env });
    }

    const marker = () => String(system.settings.CIS_QUIESCE_MARKER_PATH);
    afterEach(() => rm(marker(), { force: true }));

    async function quiesce(): Promise<void> {
      // The log also holds the drains of earlier stops.
      const drains = () =>
        system
          .app('broker')
          .logs()
          .filter(({ event }) => event === 'kafka_consumer_draining').length;
      const before = drains();
      await writeFile(marker(), '');
      await system.waitFor('the drain', () => drains() > before);
    }

    it.each(['false', 'true'])(
      'lets an inline run finish, with REPORT_SAFETY_NET=%s',
      async (REPORT_SAFETY_NET) => {
        const requestId = `finishes-${REPORT_SAFETY_NET}`;
        await restartBroker({ REPORT_SAFETY_NET });
        await sendHeld(requestId);
        await quiesce();
        await system.provider.release();

        expect(await fateOf(requestId)).toBe('publish');
        await system.waitForCommit();
        expect(await system.results(requestId)).toMatchObject([{ status: 'completed' }]);
      },
    );

    it('lets go of a split run, and of one that waits out an outage', async () => {
      await restartBroker({ REPORT_SAFETY_NET: 'true', REPORT_PARTITION_TARGET_BYTES: '8192' });
      await system.provider.behave({ rules: [{ action: 'status', status: 503 }] });
      const messages = Array.from({ length: 20 }, () => aMessage({ text: 'palabra '.repeat(100) }));
      const request = aRequest({ conversations: [aConversation('chat-1', messages)] });
      // No split worker runs, so this run stays open without ever counting as waiting.
      await system.send(cp.envelope({ version: 1, requestId: 'split', request }));
      await system.send(cp.envelope({ version: 1, requestId: 'outage' }));
      await system.waitFor(
        'both runs',
        async () => (await cp.workflowOf('split')) && cp.workflowOf('outage'),
      );
      await quiesce();

      expect([await fateOf('split'), await fateOf('outage')]).toEqual([
        'leave_uncommitted',
        'leave_uncommitted',
      ]);
    });
  });
});
