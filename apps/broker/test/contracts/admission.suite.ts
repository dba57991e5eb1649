import { canonicalSha256 } from '@cis/canonicalization';
import { CONVERSATION_MEMORY_V2, MEDIA_IDENTITY_V2, memorySlotDigest } from '@cis/contracts';
import { aConversation, aMessage, aRequest, aTrustPolicy } from '@cis/contracts/testing';
import { runIdOf } from '@cis/e2e';
import { settingsFrom } from '@cis/runtime';
import { createTemporalClient, TemporalSettings } from '@cis/temporal-connection';
import { CHUNK_WORKFLOW } from '@cis/workflows';
import {
  CONFLICT,
  cp,
  envelope,
  expectRefusal,
  IDENTIFIED,
  IDENTITY_ACK,
  lettersOf,
  MINIMAL,
  OTHER_DAY,
  reportCalls,
  SAFE,
  sealed,
  system,
  VERSIONS,
} from './contract-system';

/** What binds a run to its request, and what a request must hold to be run. */
export function describeAdmission(): void {
  describe('intent', () => {
    it('refuses another intent under the same id, in every version, and discloses nothing', async () => {
      await cp.ask(envelope(3, 'intent'));
      for (const version of VERSIONS) {
        const answer = await cp.ask(envelope(version, 'intent', OTHER_DAY));
        expect(answer).toMatchObject(CONFLICT);
        expect(JSON.stringify(answer)).not.toContain(runIdOf('intent'));
      }
      expect(await cp.ask(envelope(1, 'intent'))).toMatchObject({ status: 'completed' });
      expect([await reportCalls(), await lettersOf('intent')]).toEqual([1, []]);
    });

    it('lets exactly one of two intents in flight have the id', async () => {
      await Promise.all([system.send(envelope(3, 'race')), system.send(envelope(3, 'race', OTHER_DAY))]);
      await system.waitForResult('race', { count: 2 });

      expect((await system.results('race')).map(({ error }) => error).sort()).toEqual([
        'idempotency_intent_conflict',
        undefined,
      ]);
      expect(await reportCalls()).toBe(1);
    });

    it('refuses a wrong fingerprint, and echoes it', async () => {
      const sent = { ...envelope(3, 'forged'), payload: OTHER_DAY };
      expect(await expectRefusal(sent, 'intent_fingerprint_invalid', 1)).toMatchObject({
        intent_fingerprint: sent.intent_fingerprint,
      });
    });

    it('dead-letters a wrongly signed duplicate, with no result', async () => {
      await cp.ask(envelope(3, 'genuine'));
      await system.send({ ...envelope(3, 'genuine'), payload: OTHER_DAY });
      await system.waitForCommit();

      expect(await system.results('genuine')).toMatchObject([{ status: 'completed' }]);
      expect(await lettersOf('genuine')).toMatchObject([{ error: 'intent_fingerprint_invalid' }]);
    });

    it('keeps the whole digest in the memo and twelve characters in the log', async () => {
      const sent = envelope(3, 'memo', sealed(aRequest()));
      await cp.ask(sent);
      const { digest = '', key_id } = sent.intent_fingerprint ?? {};

      expect((await cp.workflowOf('memo'))?.memo).toMatchObject({
        wardian_intent_version: 'wardian.flow-intent.v1',
        wardian_intent_alg: 'HMAC-SHA256',
        wardian_intent_key_id: key_id,
        wardian_intent_digest: digest,
        wardian_seal_snapshot_id: 'context-1',
        wardian_privacy_decision: { decision: 'legacy_unnegotiated' },
      });
      expect(system.app('broker').output()).toContain(`"${digest.slice(0, 12)}"`);
      expect(system.app('broker').output()).not.toContain(digest.slice(0, 13));
    });

    it('fails closed on a partial memo, and on a run without a fingerprint', async () => {
      const memo = { wardian_intent_version: 'wardian.flow-intent.v1' };
      await system.temporal.workflow.start('ProcessConversationChunk', {
        workflowId: runIdOf('partial'),
        taskQueue: 'unserved',
        memo,
      });
      await cp.ask(envelope(1, 'legacy'));

      expect([await cp.ask(envelope(3, 'partial')), await cp.ask(envelope(3, 'legacy'))]).toMatchObject([
        CONFLICT,
        CONFLICT,
      ]);
    });

    it('binds a v4 run to its request by a digest that is never published', async () => {
      const answer = await cp.ask(envelope(4, 'internal'));

      expect(JSON.stringify(answer)).not.toContain(
        String((await cp.workflowOf('internal'))?.memo?.wardian_internal_intent_digest),
      );
      expect(await cp.ask(envelope(4, 'internal', OTHER_DAY))).toMatchObject(CONFLICT);
    });
  });

  describe('privacy and content trust', () => {
    it.each([
      ['privacy_request_missing', undefined],
      ['privacy_capabilities_stale', { capabilities_digest: 'a'.repeat(64) }],
      ['privacy_policy_version_mismatch', { policy_version: 'older' }],
      ['privacy_input_not_masked', { input_protection: 'plaintext' }],
    ])('rejects with %s, and keeps no copy', async (code, change) => {
      const valid = envelope(4, code);
      const answer = await expectRefusal(
        {
          ...valid,
          ...SAFE,
          privacy_request: change && { ...valid.privacy_request, ...change },
        } as typeof valid,
        code,
        0,
      );

      expect(answer).toMatchObject({
        privacy_decision: { decision: 'rejected', reason_code: code },
        failure: { suggested_action: 'new_request' },
      });
    });

    it('refuses a policy that differs inside and outside, inline and by reference, and any policy before v5', async () => {
      const differing = (requestId: string) => ({
        ...envelope(5, requestId),
        content_trust_policy: aTrustPolicy('observe'),
      });
      const inner = aRequest({}, { settings: { content_trust_policy: aTrustPolicy() } });
      const sent = [
        differing('policy-inline'),
        await cp.byReference(differing('policy-ref')),
        envelope(4, 'policy-inner', inner),
        { ...envelope(3, 'policy-outer'), content_trust_policy: aTrustPolicy() },
      ];

      for (const refused of sent) await expectRefusal(refused, 'invalid_flow_run', 1);
    });

    it.each([
      ['observe', true],
      ['enforce', false],
    ] as const)('completes under %s when the evaluator is away', async (trustMode, deliverable) => {
      await system.provider.behave({
        rules: [{ match: { schema: 'content_trust_verdict' }, action: 'status', status: 503 }],
      });
      const { status, result } = await cp.ask(cp.envelope({ version: 5, requestId: trustMode, trustMode }));

      expect(status).toBe('completed');
      expect(result?.content_trust_assessment).toMatchObject({
        mode: trustMode,
        decision: 'review',
        deliverable,
        output_sha256: canonicalSha256(result?.output),
      });
    });
  });

  it('answers with a conflict where the memo of the run cannot be opened', async () => {
    const settings = { ...system.settings, TEMPORAL_PAYLOAD_KEYS: `retired:${'k'.repeat(32)}` };
    const { workflow, connection } = createTemporalClient(settingsFrom(TemporalSettings, settings));
    await workflow
      .start(CHUNK_WORKFLOW, {
        workflowId: runIdOf('unreadable'),
        taskQueue: 'unserved',
        memo: { wardian_intent_digest: 'a'.repeat(64) },
      })
      .finally(() => connection.close());

    expect(await cp.ask(envelope(3, 'unreadable'))).toMatchObject({
      error: 'idempotency_intent_conflict',
      run_id: '',
    });
  });

  describe('side contracts', () => {
    it('echoes a verified seal, and reuses a run only under the same one', async () => {
      const request = sealed(aRequest({ context: { guidance: 'Atención al grupo de fútbol' } }));

      expect((await cp.ask(envelope(3, 'seal', request))).metadata.report_context_seal).toEqual(
        request.payload.metadata?.report_context_seal,
      );
      expect(await cp.ask(envelope(3, 'seal', sealed(request, 'context-2')))).toMatchObject({
        error: 'report_context_seal_conflict',
        run_id: '',
      });
    });

    it('refuses a drifted seal by reference, even where a run exists', async () => {
      await cp.ask(envelope(1, 'drift'));
      const { payload, ...rest } = sealed(aRequest());
      const drifted = { ...rest, payload: { ...payload, context: { guidance: 'added later' } } };

      expect(await cp.ask(await cp.byReference(envelope(1, 'drift', drifted)))).toMatchObject({
        error: 'report_context_seal_mismatch',
        run_id: '',
      });
    });

    it('acknowledges the identity snapshot when it is invalid, and when the run fails', async () => {
      const invalid = aRequest({
        context: {
          identity: {
            ...IDENTITY_ACK,
            participants: [{ sender_id: '598@c.us', certainty: 'sure' as 'confirmed' }],
          },
        },
      });
      const refusal = await expectRefusal(
        await cp.byReference(envelope(2, 'identity', invalid)),
        'identity_certainty_invalid',
        1,
      );
      await system.provider.behave({ rules: [{ action: 'status', status: 400 }] });

      expect(refusal?.metadata).toEqual({ retryable: false, identity_ack: IDENTITY_ACK });
      expect((await cp.ask(envelope(2, 'identity-failed', IDENTIFIED))).metadata).toEqual(refusal?.metadata);
    });

    it('acknowledges conversation memory inside the output, and refuses a wrong slot digest', async () => {
      const slot = { chat_id: 'chat-1', summary: 'Compañera de clase' };
      const remembering = (sha256: string) =>
        aRequest({
          context: {
            conversation_memory: {
              contract_version: CONVERSATION_MEMORY_V2,
              snapshot_id: 'memory-1',
              slots: [{ ...slot, sha256 }],
            },
          },
        });
      await expectRefusal(envelope(2, 'memory-wrong', remembering('a'.repeat(64))), 'invalid_flow_run', 1);

      const { result } = await cp.ask({
        ...envelope(2, 'memory', remembering(memorySlotDigest(slot))),
        ...MINIMAL,
      });
      expect(result?.output).toMatchObject({
        conversation_memory_ack: {
          snapshot_id: 'memory-1',
          slots_sha256: canonicalSha256([memorySlotDigest(slot)]),
        },
      });
    });

    it.each([
      ['legacy_media_identity_ambiguous', undefined, 'chat-2'],
      ['duplicate_media_identity', MEDIA_IDENTITY_V2, 'chat-1'],
      ['media_identity_v2_invalid', MEDIA_IDENTITY_V2, ' '],
    ])('refuses with %s', async (code, media_identity_contract_version, secondChat) => {
      const conversations = ['chat-1', secondChat].map((chatId) =>
        aConversation(chatId, [aMessage({ type: 'image' })]),
      );
      await expectRefusal(
        envelope(1, code, aRequest({ media_identity_contract_version, conversations })),
        code,
        1,
      );
    });
  });
}
