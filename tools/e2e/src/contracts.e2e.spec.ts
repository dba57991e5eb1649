import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { DeleteObjectCommand } from '@aws-sdk/client-s3';
import { canonicalSha256 } from '@cis/canonicalization';
import {
  CONVERSATION_MEMORY_V2,
  type FlowArtifactRef,
  type FlowRunRequest,
  IDENTITY_V2,
  MEDIA_IDENTITY_V2,
  memorySlotDigest,
  MINIMAL_RESULT_PROFILE,
  type MinimalFlowRunResult,
  SAFE_FAILURE_V1,
  sealReportContext,
} from '@cis/contracts';
import { aConversation, aMessage, aRequest, aTrustPolicy } from '@cis/contracts/testing';
import { PrivacySettings, settingsFrom } from '@cis/runtime';
import { brokersInGroup, ControlPlane, Gate, runIdOf, startStoreProxy } from './control-plane';
import { startSystem, type TestSystem } from './harness';

const VERSIONS = [1, 2, 3, 4, 5];
const OTHER_DAY = aRequest({ conversations: [aConversation('chat-1', [aMessage({ text: 'Chau' })])] });
const IDENTITY_ACK = { contract_version: IDENTITY_V2, snapshot_ref: 'snapshot-7', generation: 3 } as const;
const IDENTIFIED = aRequest({ context: { identity: { ...IDENTITY_ACK, participants: [] } } });
const SAFE = { result_delivery: { safe_failure_contract: SAFE_FAILURE_V1 } };
const MINIMAL = { result_delivery: { profile: MINIMAL_RESULT_PROFILE } };
const CONFLICT = {
  status: 'failed',
  error: 'idempotency_intent_conflict',
  run_id: '',
  metadata: { retryable: false },
};

function sealed(request: FlowRunRequest, snapshotId = 'context-1'): FlowRunRequest {
  const metadata = {
    ...request.payload.metadata,
    report_context_seal: sealReportContext(request, snapshotId),
  };
  return { ...request, payload: { ...request.payload, metadata } };
}

describe('flow-run contracts', () => {
  let system: TestSystem;
  let cp: ControlPlane;
  let store: Awaited<ReturnType<typeof startStoreProxy>>;

  const envelope = (version: number, requestId: string, request?: FlowRunRequest) =>
    cp.envelope({ version, requestId, request });
  const lettersOf = async (requestId: string) =>
    (await system.records(system.topics.dlq)).filter(({ key }) => key === requestId).map(({ json }) => json);
  const reportCalls = async () =>
    (await system.provider.requests()).filter(({ body }) => JSON.stringify(body).includes('"daily_report"'))
      .length;
  const remove = ({ bucket, object_key }: FlowArtifactRef) =>
    system.s3.send(new DeleteObjectCommand({ Bucket: bucket, Key: object_key }));
  const longReport = (characters: number) => ({
    match: { schema: 'daily_report' },
    action: 'output' as const,
    output: { summary: 'palabra '.repeat(characters / 8), conversations: [], notifications: [] },
  });

  /** One non-retryable result in the request's version, the stated dead letters, the commit, and no run. */
  async function expectRefusal(
    sent: { request_id: string; contract_version: string },
    error: string,
    deadLetters: number,
  ) {
    await cp.ask(sent);
    await system.waitForCommit();
    const contract_version = sent.contract_version.replace('runs', 'results');
    const results = await system.results(sent.request_id);
    expect(results).toMatchObject([
      { contract_version, status: 'failed', error, run_id: '', metadata: { retryable: false } },
    ]);
    expect(await lettersOf(sent.request_id)).toMatchObject(Array<object>(deadLetters).fill({ error }));
    expect([await cp.workflowOf(sent.request_id), await reportCalls()]).toEqual([undefined, 0]);
    return results[0];
  }

  beforeAll(async () => {
    store = await startStoreProxy(String(process.env.CIS_TEST_S3_ENDPOINT));
    const broker = {
      FLOW_ARTIFACTS_ENDPOINT: store.url,
      BROKER_KAFKA_INLINE_RESULT_MAX_BYTES: '8000',
      BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES: '100000',
    };
    system = await startSystem({
      apps: ['broker', 'orchestration-worker', 'text-worker'],
      appEnv: { broker },
    });
    cp = new ControlPlane(system);
  });
  afterAll(async () => {
    await system.stop();
    store.close();
  });
  beforeEach(async () => {
    store.rules.length = 0;
    await system.provider.reset();
  });

  it.each(VERSIONS)(
    'v%i runs inline and by reference as one run, and is answered on its own topic',
    async (version) => {
      const inline = envelope(version, `both-${version}`);
      const answers = [await cp.ask(inline), await cp.ask(await cp.byReference(inline))];

      expect(answers[0]).toMatchObject({
        contract_version: `content-intelligence.flow-results.v${version}`,
        status: 'completed',
      });
      expect(answers[1]).toEqual(answers[0]);
      expect(answers[0]?.intent_fingerprint).toEqual(inline.intent_fingerprint);
      expect(answers[0]?.privacy_decision?.decision).toBe(version >= 4 ? 'accepted_exact' : undefined);
      expect(
        (await system.records(system.topics.results(version))).filter(({ key }) => key === inline.request_id),
      ).toHaveLength(2);
      expect(await reportCalls()).toBe(1);
    },
  );

  it('reports a commit that it lost after publishing, and repeats no model call for the redelivery', async () => {
    const broker = system.app('broker');
    const holdTombstoneRead = (action = new Gate()) => {
      store.rules.unshift({ method: 'GET', pathIncludes: `cancellations/${runIdOf('lost')}`, action });
      return action;
    };
    await system.waitForCommit();
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    const { offset } = await system.send(envelope(3, 'lost'));
    await system.provider.waitForRequests(1);
    const publication = holdTombstoneRead();
    await system.provider.release();
    await publication.reached;

    const redelivery = holdTombstoneRead();
    broker.signal('SIGSTOP');
    await system
      .waitFor('the session to expire', async () => (await brokersInGroup(system)) === 0)
      .finally(() => broker.signal('SIGCONT'));
    await redelivery.reached;
    publication.open();

    expect(await broker.waitForLog('flow_run_commit_lost_after_publish')).toMatchObject({
      topic: system.topics.runs(),
      partition: 0,
      offset: String(offset),
    });
    const [first] = await system.results('lost');
    expect([first?.status, await system.committedOffset()]).toEqual(['completed', offset]);
    redelivery.open();
    await system.waitForCommit();
    expect([await system.results('lost'), await reportCalls()]).toEqual([[first, first], 1]);
  });

  it('judges an envelope by its own version, whichever topic carried it', async () => {
    await system.send(envelope(2, 'stray'), { topic: system.topics.runs(5) });

    const { json } = await system.waitForRecord(system.topics.results(2), ({ key }) => key === 'stray');
    expect(json).toMatchObject({ status: 'completed' });
  });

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
      [2, 'sealed', sealed(aRequest()), { error: 'invalid_flow_run_artifact', run_id: '' }],
      [3, 'plain', aRequest(), { error: 'invalid_flow_run_artifact', run_id: '' }],
    ])('answers a %i %s redelivery whose artifact is gone', async (version, kind, request, expected) => {
      const sent = await cp.byReference(envelope(version, `gone-${version}-${kind}`, request));
      await cp.ask(sent);
      await remove(sent.payload_ref);

      expect(await cp.ask(sent)).toMatchObject(expected);
    });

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

  it('answers a preview on its own topic, with no run and no model call', async () => {
    await system.send(await cp.byReference(envelope(3, 'preview')), {
      headers: { 'x-cis-prompt-lab-mode': 'preview-only' },
    });
    const preview = (await system.waitForRecord(system.topics.promptLabResults)).json as {
      preview?: object;
      preview_ref?: FlowArtifactRef;
    };

    expect(preview).toMatchObject({ status: 'completed', source_topic: system.topics.runs() });
    expect(preview.preview ?? JSON.parse((await cp.resolve(preview.preview_ref)).toString())).toMatchObject({
      status: 'ai_request_preview',
      requests: [{}],
    });
    expect([await cp.workflowOf('preview'), await system.results('preview'), await reportCalls()]).toEqual([
      undefined,
      [],
      0,
    ]);
  });

  describe('after the settings change', () => {
    const NEW_KEY = { id: 'next', secret: 'the-next-secret' };
    const CHANGED = { PRIVACY_POLICY_VERSION: 'wardian-privacy.v2' };

    beforeAll(async () => {
      await cp.ask(envelope(5, 'before'));
      await cp.ask(envelope(1, 'before-v1'));
      await system.app('broker').kill('SIGTERM');
      await system.app('broker').restart({
        ...CHANGED,
        FLOW_INTENT_KEYS: `next:${NEW_KEY.secret},${String(system.settings.FLOW_INTENT_KEYS)}`,
        FLOW_INTENT_LEGACY_RUN_POLICY: 'reuse',
        SAFE_FAILURE_ENVELOPE_MODE: 'observe',
        FLOW_RESULT_EVIDENCE_UPLOAD_GRACE_SECONDS: '0',
      });
    });

    it('keeps the first decision for a redelivery signed with a newer key, and applies the new manifest to a new run', async () => {
      const resent = cp.envelope({ version: 5, requestId: 'before' }, { intentKey: NEW_KEY });

      expect(await cp.ask(resent)).toMatchObject({
        status: 'completed',
        intent_fingerprint: resent.intent_fingerprint,
        privacy_decision: { policy_version: 'wardian-privacy.v1' },
      });
      expect(await cp.ask(envelope(5, 'after'))).toMatchObject({ error: 'privacy_policy_version_mismatch' });
    });

    it('reuses a run without a fingerprint where the policy allows it', async () => {
      expect(await cp.ask(envelope(3, 'before-v1'))).toMatchObject({ status: 'completed' });
    });

    it('fails a run on a worker with another privacy profile, before any model call', async () => {
      const privacy = settingsFrom(PrivacySettings, CHANGED).profile.capability;
      const answer = await cp.ask({
        ...cp.envelope({ version: 4, requestId: 'pool' }, { privacy }),
        ...SAFE,
      });

      expect([answer.error, await reportCalls()]).toEqual(['privacy_worker_profile_mismatch', 0]);
      expect(answer).not.toHaveProperty('failure');
      expect(system.app('broker').logs()).toContainEqual(
        expect.objectContaining({ event: 'safe_failure_classified', request_id: 'pool', mode: 'observe' }),
      );
    });

    it('degrades only the evidence once its grace is over', async () => {
      store.rules.push({ method: 'PUT', pathIncludes: 'flow_result_evidence/', action: 'fail' });
      const { status, result } = await cp.ask({ ...envelope(2, 'no-evidence'), ...MINIMAL });

      expect(status).toBe('completed');
      expect(result).toMatchObject({ output: { status: 'ok' }, evidence: { status: 'unavailable' } });
      expect(result).not.toHaveProperty('media_processed');
    });
  });
});
