import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { MinimalFlowRunResult } from '@cis/contracts';
import { aRequest } from '@cis/contracts/testing';
import { runIdOf } from '@cis/e2e';
import {
  cp,
  envelope,
  expectRefusal,
  IDENTIFIED,
  IDENTITY_ACK,
  lettersOf,
  longReport,
  MINIMAL,
  remove,
  reportCalls,
  SAFE,
  sealed,
  store,
  system,
} from './contract-system';

const SEALED = sealed(aRequest());
const SEAL = SEALED.payload.metadata?.report_context_seal;

/** Requests and results that go through the store. */
export function describeTransport(): void {
  describe('payload references', () => {
    it('refuses a wrong checksum, a gzip bomb and an object that is no JSON', async () => {
      const wrong = await cp.byReference(envelope(1, 'checksum'));
      const sent = [
        { ...wrong, payload_ref: { ...wrong.payload_ref, sha256: 'a'.repeat(64) } },
        await cp.byReference(envelope(2, 'bomb'), { stored: gzipSync(Buffer.alloc(40_000_000, ' ')) }),
        await cp.byReference(envelope(3, 'not-json'), { stored: gzipSync('hola') }),
      ];
      for (const refused of sent) await expectRefusal(refused, 'invalid_flow_run_artifact', 1);
    });

    it("does not disclose an existing run to another run's reference", async () => {
      await cp.ask(envelope(2, 'victim'));
      const { payload_ref } = await cp.byReference(envelope(2, 'other'));

      expect(
        await cp.ask({ ...envelope(2, 'victim'), payload: undefined, payload_ref } as { request_id: string }),
      ).toMatchObject({ error: 'invalid_flow_run_artifact', run_id: '' });
    });

    it('lets an expired reference be signed again', async () => {
      const inline = envelope(2, 'expired');

      expect(await cp.ask(await cp.byReference(inline, { expiresInMs: -120_000 }))).toMatchObject({
        error: 'artifact_ref_expired',
        metadata: { retryable: true },
      });
      expect(await cp.ask(await cp.byReference(inline))).toMatchObject({ status: 'completed' });
      expect(await lettersOf('expired')).toEqual([]);
    });

    it.each([
      [1, 'plain', IDENTIFIED, { status: 'completed', metadata: { identity_ack: IDENTITY_ACK } }],
      [2, 'plain', aRequest(), { status: 'completed' }],
      [2, 'sealed', SEALED, { status: 'completed', metadata: { report_context_seal: SEAL } }],
      [3, 'plain', aRequest(), { error: 'invalid_flow_run_artifact', run_id: '' }],
    ])('answers a %i %s redelivery whose artifact is gone', async (version, kind, request, expected) => {
      const sent = await cp.byReference(envelope(version, `gone-${version}-${kind}`, request));
      await cp.ask(sent);
      await remove(sent.payload_ref);

      expect(await cp.ask(sent)).toMatchObject(expected);
    });

    it.each([1, 2])(
      "keeps an unsealed run's report from a sealed v%i resend that cannot be read",
      async (version) => {
        const requestId = `unread-seal-${version}`;
        await cp.ask(await cp.byReference(envelope(version, requestId)));
        const resent = await cp.byReference(envelope(version, requestId, SEALED));
        await remove(resent.payload_ref);

        expect(await cp.ask(resent)).toMatchObject({ error: 'invalid_flow_run_artifact', run_id: '' });
      },
    );

    it('leaves a record uncommitted while the store is away, and serves the next one', async () => {
      const sent = await cp.byReference(envelope(2, 'outage'));
      store.rules.push({ method: 'GET', pathIncludes: sent.payload_ref.object_key, action: 'fail' });
      const { offset } = await system.send(sent);
      await system.app('broker').waitForLog('flow_run_deferred');
      await cp.ask(envelope(1, 'passes'));

      expect([await system.results('outage'), await system.committedOffset()]).toEqual([[], offset]);
      store.rules.length = 0;
      expect(await system.waitForResult('outage')).toMatchObject({ status: 'completed' });
    });

    it('stores a refused record that fits no dead letter', async () => {
      const sent = { ...envelope(2, 'bulky'), payload: { noise: randomBytes(80_000).toString('hex') } };
      await cp.ask(sent);

      const { original_ref } = await system.waitForDeadLetter(
        (letter) => letter.original_ref?.request_id === 'bulky',
      );
      expect(original_ref?.object_key).toContain(`flow_run_payload/${runIdOf('bulky')}/`);
      expect((await cp.resolve(original_ref)).toString()).toBe(JSON.stringify(sent));
    });
  });

  describe('result delivery', () => {
    it('sends a large result by reference, under the same key each time, with its acknowledgements', async () => {
      await system.provider.behave({ rules: [longReport(16_000)] });
      const sent = envelope(5, 'by-ref', IDENTIFIED);
      const [first, second] = [await cp.ask(sent), await cp.ask(sent)];

      expect(first).toMatchObject({
        status: 'completed',
        metadata: { identity_ack: IDENTITY_ACK },
        privacy_decision: { decision: 'accepted_exact' },
      });
      expect(first).not.toHaveProperty('result');
      expect(JSON.parse((await cp.resolve(first.result_ref)).toString())).toMatchObject({
        run_id: runIdOf('by-ref'),
        content_trust_assessment: { decision: 'pass' },
      });
      expect(second.result_ref?.object_key).toBe(first.result_ref?.object_key);
      expect(Date.parse(String(first.result_ref?.expires_at)) - Date.now()).toBeGreaterThan(23.9 * 3_600_000);
    });

    it('sends a result inline when its upload fails and Kafka still takes it', async () => {
      await system.provider.behave({ rules: [longReport(16_000)] });
      store.rules.push({ method: 'PUT', pathIncludes: 'flow_result/', action: 'fail' });

      expect(await cp.ask(envelope(2, 'inline-anyway'))).toHaveProperty('result.output');
    });

    it('falls back to a compact failure last, which a resend cures', async () => {
      await system.provider.behave({ rules: [longReport(160_000)] });
      store.rules.push({ method: 'PUT', pathIncludes: 'flow_result/', action: 'fail' });
      const sent = { ...envelope(2, 'too-large', IDENTIFIED), ...SAFE };

      expect(await cp.ask(sent)).toMatchObject({
        error: 'kafka_message_too_large',
        failure: { reason_code: 'result_transport_failed', suggested_action: 'unknown' },
        metadata: { retryable: true, identity_ack: IDENTITY_ACK },
      });
      store.rules.length = 0;
      expect(await cp.ask(sent)).toHaveProperty('result_ref');
      await system.waitForCommit();
      expect(await system.diagnostics('too-large')).toMatchObject([
        {
          event_type: 'flow_run_failed',
          error_code: 'kafka_message_too_large',
          run_id: runIdOf('too-large'),
        },
      ]);
      expect(system.app('broker').logs()).toContainEqual(
        expect.objectContaining({
          request_id: 'too-large',
          outcome: 'kafka_message_too_large',
          result: 'failed',
        }),
      );
    });

    it('holds a minimal result back until its evidence is stored', async () => {
      store.rules.push({ method: 'PUT', pathIncludes: 'flow_result_evidence/', action: 'fail' });
      const { offset } = await system.send({ ...envelope(2, 'minimal'), ...MINIMAL });
      await system.app('broker').waitForLog('broker_result_evidence_pending');
      expect([await system.results('minimal'), await system.committedOffset()]).toEqual([[], offset]);
      store.rules.length = 0;

      const result = (await system.waitForResult('minimal')).result as MinimalFlowRunResult;
      expect(Object.keys(result).sort()).toEqual([
        'evidence',
        'flow',
        'metadata',
        'output',
        'profile',
        'recipe',
        'run_id',
        'status',
      ]);
      expect(result.metadata).not.toHaveProperty('traces');
      expect(JSON.parse((await cp.resolve(result.evidence.ref)).toString())).toMatchObject({
        output: result.output,
        metadata: { traces: [{}] },
      });
      expect(await reportCalls()).toBe(1);
    });

    it.each([
      [2, SAFE, 'request_contract_invalid'],
      [4, SAFE, 'request_contract_invalid'],
      [5, SAFE, 'request_contract_invalid'],
      [3, SAFE, undefined],
      [2, {}, undefined],
    ])('classifies a failure of v%i with %j', async (version, delivery, reasonCode) => {
      const answer = await cp.ask({ ...envelope(version, `safe-${version}`), ...delivery, payload: {} } as {
        request_id: string;
      });
      expect([answer.error, answer.failure?.reason_code]).toEqual(['invalid_flow_run', reasonCode]);
    });
  });
}
