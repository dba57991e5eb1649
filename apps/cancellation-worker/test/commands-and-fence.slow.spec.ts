import { PutObjectCommand } from '@aws-sdk/client-s3';
import { runIdOf, serveOnLoopback } from '@cis/e2e';
import { cp, day, fence, runDocument, store, system, withCancellationSystem } from './cancellation.fixture';

describe('cancellation', () => {
  withCancellationSystem();

  describe('commands', () => {
    it('gives a duplicate the same receipt, after a restart too', async () => {
      await system.s3.send(
        new PutObjectCommand({
          Bucket: system.bucket,
          Key: `flow-artifacts/media_processed/${runIdOf('twice')}/a`,
          Body: 'a',
        }),
      );
      const command = cp.command('twice');
      const first = await cp.cancel(command);
      await system.app('cancellation-worker').kill('SIGTERM');
      await system.app('cancellation-worker').restart();

      expect(first.deleted_objects).toBe(1);
      expect(await cp.cancel(command)).toEqual(first);
    });

    it('changes nothing for a forged or malformed one, counts it, and serves the next', async () => {
      await cp.ask(await day('kept'));
      const stored = await cp.objectsOf('kept');
      const refused = [
        { ...cp.command('other'), request_id: 'kept' },
        cp.command('kept '),
        cp.command('kept', { run_id: runIdOf('other') }),
        'no',
        null,
      ];
      const receiptsBefore = (await cp.receipts()).length;
      for (const value of refused) await system.send(value, { topic: system.topics.cancellations });
      await cp.cancel(cp.command('next'));
      await system.waitForCommit([system.topics.cancellations]);

      expect([await cp.objectsOf('kept'), (await cp.receipts()).length]).toEqual([
        stored,
        receiptsBefore + 1,
      ]);
      expect(await runDocument('kept')).toMatchObject({ status: 'completed' });
      const metrics = await (await system.app('cancellation-worker').fetch('/metrics')).text();
      for (const [outcome, count] of Object.entries({
        signature_invalid: 1,
        scope_padded: 1,
        run_id_mismatch: 1,
        malformed: 2,
      })) {
        expect(metrics).toContain(`cis_cancellation_commands_total{outcome="${outcome}"} ${count}`);
      }
    });

    it('is not held up by a run that is slow to stop', async () => {
      const stuck = await system.temporal.workflow.start('Unserved', {
        workflowId: runIdOf('stuck'),
        taskQueue: 'unserved',
      });
      const slow = cp.command('stuck');
      await system.send(slow, { topic: system.topics.cancellations });

      expect(await cp.cancel(cp.command('prompt'))).toMatchObject({ cleanup: 'complete' });
      expect(await cp.receipts(slow.command_id)).toEqual([]);
      await stuck.terminate();
      await system.waitForCommit([system.topics.cancellations]);
    });

    it('says partial without v2 emission on read-only credentials, where the fence drops a record too', async () => {
      const readOnly = await serveOnLoopback((request, response) => {
        const isRead = request.resume().method === 'GET' && request.url?.includes('/cancellations/');
        const [status, code] = isRead ? [404, 'NoSuchKey'] : [403, 'AccessDenied'];
        response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
      });
      const restart = (env = {}) =>
        Promise.all(
          (['broker', 'cancellation-worker'] as const).map(async (name) => {
            await system.app(name).kill('SIGTERM');
            await system.app(name).restart(env);
          }),
        );
      await restart({
        FLOW_ARTIFACTS_ENDPOINT: readOnly.url,
        FLOW_ARTIFACT_V2_EMIT_ENABLED: 'false',
        REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'false',
      });
      try {
        expect(await cp.cancel(cp.command('read-only'))).toMatchObject({
          workflow: 'fenced',
          cleanup: 'partial',
        });
        fence.answer = () => ({ body: { canceled: true } });
        await system.send(cp.envelope({ version: 1, requestId: 'read-only-fenced' }));
        await system.waitForCommit();
        expect(await system.results('read-only-fenced')).toEqual([]);
      } finally {
        await restart();
        readOnly.close();
      }
    });

    it('says partial without v2 emission, needing no store, and tries again for a duplicate', async () => {
      const worker = system.app('cancellation-worker');
      const off = [
        'FLOW_ARTIFACTS_ENDPOINT',
        'FLOW_ARTIFACTS_ACCESS_KEY_ID',
        'FLOW_ARTIFACTS_SECRET_ACCESS_KEY',
        'FLOW_ARTIFACT_V2_EMIT_ENABLED',
        'BROKER_KAFKA_RESULT_REFS_ENABLED',
        'FLOW_RESULT_EVIDENCE_ENABLED',
        'REPORT_TEMPORAL_AUTOSPLIT_ENABLED',
      ];
      const command = cp.command('partial');
      const receipts = [];
      for (const env of [Object.fromEntries(off.map((name) => [name, ''])), {}]) {
        await worker.kill('SIGTERM');
        await worker.restart(env);
        receipts.push(await cp.cancel(command));
      }

      expect(receipts).toMatchObject([
        { workflow: 'fenced', cleanup: 'partial' },
        { workflow: 'fenced', cleanup: 'complete' },
      ]);
    });
  });

  describe("CP's fence", () => {
    it.each([
      [1, 'before_hydration', false],
      [2, 'before_start', false],
      [3, 'after_preflight', false],
      [4, 'before_publication', true],
      [5, 'after_upload', true],
    ])('stops a flow at question %i, %s', async (question, checkpoint, started) => {
      fence.answer = (_, count) => ({ body: { canceled: count >= question } });
      await system.send(await day(checkpoint));
      await system.waitForCommit();

      expect(system.app('broker').logs()).toContainEqual(
        expect.objectContaining({ event: 'flow_run_canceled', request_id: checkpoint, seen_at: checkpoint }),
      );
      expect([
        await cp.objectsOf(checkpoint),
        await system.results(checkpoint),
        await system.diagnostics(checkpoint),
      ]).toEqual([[], [], []]);
      expect((await cp.workflowOf(checkpoint)) !== undefined).toBe(started);
    });

    it.each([
      [1, 'before_hydration'],
      [2, 'before_publication'],
    ])('stops a preview at question %i, %s', async (question, seen_at) => {
      const request_id = `preview-${seen_at}`;
      fence.answer = (_, count) => ({ body: { canceled: count >= question } });
      await system.send(await day(request_id), { headers: { 'x-cis-prompt-lab-mode': 'preview-only' } });
      await system.waitForCommit();

      expect(await system.records(system.topics.promptLabResults)).toEqual([]);
      expect(system.app('broker').logs()).toContainEqual(
        expect.objectContaining({ event: 'flow_run_canceled', request_id, seen_at }),
      );
    });

    it('says so when ids make its URL too long, and lets a command release that record', async () => {
      // Each takes 12,288 characters of the URL, and Node's server takes 16 KiB.
      const [tenantId, requestId] = ['🌳'.repeat(1024), '🌲'.repeat(1024)];
      const { offset } = await system.send(cp.envelope({ version: 1, tenantId, requestId }));

      expect(await system.app('broker').waitForLog('control_plane_fence_url_too_long')).toMatchObject({
        level: 'error',
        status: 431,
        request_id: requestId,
      });
      expect(await system.committedOffset()).toBe(offset);
      await cp.cancel(cp.command(requestId, { tenant_id: tenantId }));
      await system.waitForCommit();
      expect(await system.results(requestId)).toEqual([]);
    });

    it('is not asked about an id past the limit, whose sender is still answered', async () => {
      const requestId = 'a'.repeat(1025);

      expect(await cp.ask(cp.envelope({ version: 2, requestId }))).toMatchObject({
        contract_version: 'content-intelligence.flow-results.v2',
        error: 'invalid_flow_run',
        run_id: '',
      });
      expect(await system.deadLetters()).toMatchObject([{ details: [{ path: 'request_id' }] }]);
      expect(fence.asked).not.toContain(requestId);
      expect(system.app('broker').output()).not.toContain(requestId);
    });

    it('erases the run of a padded id, which no command can name', async () => {
      const padded = cp.envelope({ version: 1, requestId: ' padded ' });
      expect(await cp.ask(padded)).toHaveProperty('result_ref');
      expect(await system.app('broker').waitForLog('flow_run_id_padded')).toMatchObject({
        request_id: ' padded ',
      });

      fence.answer = (requestId) => ({ body: { canceled: requestId === ' padded ' } });
      await system.send(padded);
      await system.waitForCommit();
      expect([await cp.objectsOf(' padded '), (await system.results(' padded ')).length]).toEqual([[], 1]);
    });

    it('holds a record back, uncommitted, for as long as its answer is no clear one', async () => {
      const unclear = [
        { status: 503, body: { canceled: false } },
        { body: { canceled: 'no' } },
        { status: 204, body: null },
      ];
      fence.answer = (_, count) => unclear[count % unclear.length] ?? { body: null };
      const { offset } = await system.send(await day('unsure'));
      await system.waitFor(
        'three questions',
        () => fence.asked.filter((requestId) => requestId === 'unsure').length > unclear.length,
      );

      expect([await system.committedOffset(), await cp.workflowOf('unsure')]).toEqual([offset, undefined]);
      fence.answer = () => ({ body: { canceled: false } });
      expect(await system.waitForResult('unsure')).toMatchObject({ status: 'completed' });
    });
  });

  describe('of a run that had ended', () => {
    const storeIsAway = () =>
      store.rules.push({ method: 'GET', pathIncludes: '/cancellations/', action: 'fail' });
    const [kept, canceled] = ['ended', 'ended-canceled'];
    const inline = (requestId: string) => cp.envelope({ version: 3, requestId });
    const resultsOf = async (requestId: string) => (await system.results(requestId)).length;

    async function restart(app: string, env: NodeJS.ProcessEnv = {}): Promise<void> {
      await system.app(app).kill('SIGTERM');
      await system.app(app).restart({ FLOW_ARTIFACTS_MAX_ATTEMPTS: '1', ...env });
    }

    beforeAll(async () => {
      fence.answer = () => ({ body: { canceled: false } });
      for (const requestId of [kept, canceled]) await cp.ask(inline(requestId));
      await cp.cancel(cp.command(canceled));
    });

    it('stands when cancellation is switched off, and no report then waits for the store', async () => {
      const off = { FLOW_CANCELLATION_ENABLED: 'false' };
      await Promise.all([restart('broker', off), restart('analyze-api', off)]);
      await system.send(inline(canceled));
      await system.waitForCommit();
      storeIsAway();
      await system.send(inline(canceled));

      expect(await cp.ask(inline('while-off'))).toMatchObject({ status: 'completed' });
      await system.waitForCommit();
      expect([await resultsOf(canceled), await runDocument(canceled)]).toMatchObject([
        1,
        { status: 'canceled' },
      ]);
    });

    it('is told by Temporal once an outage of the store has outlasted the evidence grace', async () => {
      const broker = system.app('broker');
      await restart('broker', { FLOW_CANCELLATION_ENABLED: 'true' });
      storeIsAway();
      for (const requestId of [canceled, kept]) await system.send(inline(requestId));
      await system.waitFor('a deferral', () =>
        broker.logs().some(({ event, request_id }) => event === 'flow_run_deferred' && request_id === kept),
      );
      expect(await resultsOf(kept)).toBe(1);

      await restart('broker', { FLOW_RESULT_EVIDENCE_UPLOAD_GRACE_SECONDS: '0' });
      await system.waitForCommit();
      expect([await resultsOf(kept), await resultsOf(canceled)]).toEqual([2, 1]);
    });
  });
});
