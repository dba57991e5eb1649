import { defaultPayloadConverter } from '@temporalio/common';
import { temporal } from '@temporalio/proto';
import { Keyring } from '@cis/canonicalization';
import { ARTIFACT_REF_V2 } from '@cis/contracts';
import { EncryptionCodec } from '@cis/temporal-connection';
import { TALLY } from '@cis/workflows';
import { missingKeysOf } from './missing-keys';

const DAY_MS = 86_400_000;
const [OLD, NEW, BOTH] = ['old:a', 'new:b', 'new:b,old:a'].map((text) => Keyring.parse(text)) as [
  Keyring,
  Keyring,
  Keyring,
];
const ALL = { TEMPORAL_PAYLOAD_KEYS: BOTH, FLOW_ARTIFACT_SIGNING_KEYS: BOTH, FLOW_INTENT_KEYS: BOTH };

const sealed = (keyring: Keyring, value: unknown) =>
  new EncryptionCodec(keyring).encode([defaultPayloadConverter.toPayload(value)]);

/** The run starts under the new payload key, and a worker that still has the old one first writes its result. */
async function history(ageDays: number) {
  const startMs = Date.now() - ageDays * DAY_MS;
  const ref = OLD.sign({
    contract_version: ARTIFACT_REF_V2,
    expires_at: new Date(startMs + 7 * DAY_MS).toISOString(),
  });
  const [wardian_intent_key_id] = await sealed(NEW, 'old');
  const input = { payloads: await sealed(NEW, { manifest_ref: ref, request: { ...ref, key_id: 'forged' } }) };
  return [
    {
      eventTime: { seconds: Math.floor(startMs / 1000) },
      workflowExecutionStartedEventAttributes: { input, memo: { fields: { wardian_intent_key_id } } },
    },
    {
      activityTaskCompletedEventAttributes: {
        result: { payloads: await sealed(OLD, { ...ref, [TALLY]: { usage: [] } }) },
      },
    },
  ].map((event) => temporal.api.history.v1.HistoryEvent.fromObject(event));
}

describe('the keys that a run needs', () => {
  it('are all there while the old key is kept', async () => {
    expect(await missingKeysOf(await history(1), ALL, 7)).toEqual([]);
  });

  it.each(Object.keys(ALL))('include a retired one of %s', async (keyring) => {
    expect(await missingKeysOf(await history(1), { ...ALL, [keyring]: NEW }, 7)).toEqual([
      { keyring, id: 'old' },
    ]);
  });

  it.each(['TEMPORAL_PAYLOAD_KEYS', 'FLOW_ARTIFACT_SIGNING_KEYS'])(
    'include one of %s whose secret was changed',
    async (keyring) => {
      const changed = { ...ALL, [keyring]: Keyring.parse('new:b,old:other') };
      expect(await missingKeysOf(await history(1), changed, 7)).toEqual([{ keyring, id: 'old' }]);
    },
  );

  it('are the payload keys alone, once its references have expired and the horizon has passed', async () => {
    const retired = { TEMPORAL_PAYLOAD_KEYS: NEW, FLOW_ARTIFACT_SIGNING_KEYS: NEW, FLOW_INTENT_KEYS: NEW };
    expect(await missingKeysOf(await history(8), retired, 7)).toEqual([
      { keyring: 'TEMPORAL_PAYLOAD_KEYS', id: 'old' },
    ]);
  });
});
