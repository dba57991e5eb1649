import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { Keyring } from '@cis/canonicalization';
import { admitRequest, contentTrustPolicy, MESSAGE_DETAILS_V1, verifyIntent } from '@cis/contracts';
import { aConversation, aMessage } from '@cis/contracts/testing';
import { chooseVersion } from './capabilities';
import { CisClient } from './cis-client';
import { aDraft, aManifest, KEYS, offlineClient } from './client.fixture';
import type { Draft, Envelope } from './types';

const V = (number: number) => `content-intelligence.flow-runs.v${number}`;

describe('the version', () => {
  it("is the manifest's first that this release knows", () => {
    expect(chooseVersion([V(9), V(3), V(5)]).number).toBe(3);
    expect(chooseVersion([V(5), V(3)], 3).number).toBe(3);
    expect(() => chooseVersion([V(9)])).toThrow('contract_not_offered');
    expect(() => chooseVersion([V(4)], 5)).toThrow('contract_not_offered');
  });

  it('is not lowered for lack of a key', async () => {
    await expect(offlineClient(aManifest(), {}).sign(aDraft())).rejects.toThrow(
      'FLOW_INTENT_KEYS is required to sign v5',
    );
  });
});

describe('signing', () => {
  it.each([1, 2, 3, 4, 5])('arrives at the published example of v%i', async (version) => {
    const file = join(__dirname, `../../../docs/reference/examples/flow-run.v${version}.json`);
    const example = JSON.parse(readFileSync(file, 'utf8')) as Envelope;
    const { contract_version, intent_fingerprint, privacy_request, content_trust_policy, ...draft } = example;
    const client = offlineClient(aManifest(version), {
      FLOW_INTENT_KEYS: 'example:example-secret-not-for-use',
    });
    expect(await client.sign(draft as Draft)).toEqual(example);
  });

  it('seals and fingerprints what the wire will carry, and leaves the draft alone', async () => {
    const draft = aDraft({ context: { guidance: { since: new Date(0), unset: undefined } } });
    const before = inspect(draft, { depth: null });
    const signed = await offlineClient().sign(draft, { snapshotId: 'snapshot-1' });

    const wire = JSON.parse(JSON.stringify(signed)) as Required<Envelope>;
    const admitted = admitRequest(wire.payload, contentTrustPolicy());
    const key = Keyring.parse(KEYS.FLOW_INTENT_KEYS).signingKey;
    expect(() => verifyIntent(wire.intent_fingerprint as never, key, 'tenant-1', admitted)).not.toThrow();
    expect(admitted.payload.metadata?.report_context_seal?.snapshot_id).toBe('snapshot-1');
    expect(inspect(draft, { depth: null })).toBe(before);
  });

  const cycle: Record<string, unknown> = {};
  cycle['la plaza'] = cycle;
  const faulty = aConversation('chat-1', [aMessage({ timestamp: 'la plaza' })]);
  const withPolicy = aDraft({}, { settings: { content_trust_policy: contentTrustPolicy() } });

  it.each([
    ['term_not_in_version', 'trust', aDraft(), { trust: 'enforce' as const, version: 4 }],
    ['invalid_flow_run', 'settings.content_trust_policy', withPolicy, { version: 4 }],
    [
      'invalid_flow_run',
      'payload.conversations[0].messages[0].timestamp',
      aDraft({ conversations: [faulty] }),
      {},
    ],
    ['invalid_flow_run', 'request_id', { ...aDraft(), request_id: 'la plaza ' }, {}],
    ['invalid_json', '$', aDraft({ context: { guidance: cycle } }), {}],
    ['intent_non_finite_number', undefined, aDraft({ context: { guidance: NaN } }), {}],
    [
      'report_context_seal_invalid',
      'payload.monitored.school',
      aDraft({ monitored: { id: 'minor-1', school: 'la plaza' } as never }),
      { snapshotId: 'snapshot-1' },
    ],
  ])('refuses with %s at %s, and quotes nothing', async (code, path, draft, terms) => {
    const error: unknown = await offlineClient()
      .sign(draft, terms)
      .catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code, details: path ? [{ path }] : [] });
    expect(inspect(error, { depth: null })).not.toContain('la plaza');
  });

  it('refuses message details that the deployment would not read', async () => {
    const manifest = aManifest();
    delete manifest.contracts.message_details;
    await expect(
      offlineClient(manifest).sign(aDraft({ message_details_version: MESSAGE_DETAILS_V1 })),
    ).rejects.toMatchObject({ code: 'contract_not_offered' });
  });
});

describe('the settings', () => {
  it('are refused all at once', () => {
    expect(() => new CisClient({ KAFKA_BOOTSTRAP_SERVERS: 'no port', FLOW_INTENT_KEYS: 'no id' })).toThrow(
      /FLOW_INTENT_KEYS must be[^]+KAFKA_BOOTSTRAP_SERVERS must be/,
    );
  });

  it("are not held to the deployment's switches, and cannot be logged", () => {
    const client = new CisClient({ ...KEYS, FLOW_ARTIFACT_V2_EMIT_ENABLED: 'true', CIS_API_TOKEN: 'secret' });
    expect(inspect(client, { depth: null, showHidden: true })).not.toContain('secret');
  });
});
