import type { FlowArtifactRef } from '@cis/contracts';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { brokersInGroup, Gate, runIdOf } from '@cis/e2e';
import { PrivacySettings, settingsFrom } from '@cis/runtime';
import { describeAdmission } from './contracts/admission.suite';
import {
  cp,
  envelope,
  MINIMAL,
  reportCalls,
  SAFE,
  store,
  system,
  VERSIONS,
  withContractSystem,
} from './contracts/contract-system';
import { describeTransport } from './contracts/transport.suite';

describe('flow-run contracts', () => {
  withContractSystem();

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

  describeTransport();
  describeAdmission();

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

  describe('a preview', () => {
    async function preview(sent: { request_id: string }) {
      await system.send(sent, { headers: { 'x-cis-prompt-lab-mode': 'preview-only' } });
      await system.waitForCommit();
      const answers = await system.records(system.topics.promptLabResults);
      return answers.find(({ key }) => key === sent.request_id)?.json;
    }

    beforeAll(async () => {
      await system.app('broker').kill('SIGTERM');
      await system.app('broker').restart({
        BROKER_KAFKA_RESULT_REFS_ENABLED: 'false',
        REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'false',
        BROKER_KAFKA_INLINE_RESULT_MAX_BYTES: '50000',
        REPORT_SCHEMA_BOUNDED: 'true',
      });
    });

    it('is refused under privacy terms that a run would be refused under', async () => {
      const privacy = settingsFrom(PrivacySettings, { PRIVACY_POLICY_VERSION: 'other' }).profile.capability;
      expect(await preview(cp.envelope({ version: 4, requestId: 'stale' }, { privacy }))).toMatchObject({
        status: 'failed',
        error: 'privacy_policy_version_mismatch',
      });
    });

    it('has the bounded schema that the workers would send', async () => {
      expect(JSON.stringify(await preview(envelope(4, 'bounded')))).toContain('"maxItems"');
    });

    it('fails past the inline limit while references are off, though Kafka would take it', async () => {
      const messages = Array.from({ length: 20 }, () => aMessage({ text: 'palabra '.repeat(125) }));
      const request = aRequest({ conversations: [aConversation('chat-1', messages)] });
      expect(await preview(envelope(1, 'large', request))).toMatchObject({
        error: 'kafka_message_too_large',
      });
    });
  });
});
