import * as fc from 'fast-check';
import { CisError } from '../core/errors/cis-error';
import { checkEnvelope } from '../envelopes/flow-run-envelope';
import { CONVERSATION_MEMORY_V2, memorySlotDigest } from '../side-contracts/conversation-memory';
import { IDENTITY_V1, IDENTITY_V2, identityAckOf } from '../side-contracts/identity';
import { MEDIA_IDENTITY_V2 } from '../side-contracts/media-identity';
import { SOURCE_COVERAGE_V2 } from '../side-contracts/source-coverage';
import { aConversation, aMessage, aRequest } from '../testing';
import { admitRequest } from './admit-request';
import { chatMemoriesOf } from './chat-memories';
import { internalIntentDigest } from './intent';
import { MAX_JSON_DEPTH, parseJson, parseOutline } from './parse-json';
import { sealReportContext } from './seal';

/** Returns the refusal as `code path`, or undefined if the action succeeds. */
function refusal(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (!(error instanceof CisError)) throw error;
    return `${error.wireCode} ${error.details[0]?.path ?? ''}`.trim();
  }
}

const withPayload = (payload: object) => aRequest(payload);
const withMessage = (message: object) =>
  withPayload({ conversations: [aConversation('chat-1', [aMessage(message)])] });
const withContext = (context: object) => withPayload({ context });
const withPauses = (...hours: [number, number][]) => {
  const at = (hour: number) => new Date(Date.UTC(2026, 5, 15, 3 + hour)).toISOString();
  const planned_pauses = hours.map(([start, end]) => ({ start: at(start), end: at(end) }));
  return withPayload({
    user_stats_metadata: { source_coverage: { contract_version: SOURCE_COVERAGE_V2, planned_pauses } },
  });
};
const MESSAGE = 'payload.conversations[0].messages[0]';
const PAUSES = 'payload.user_stats_metadata.source_coverage.planned_pauses';
const MEMORY = { chat_id: 'chat-1', summary: 'Amiga del liceo' };
const MEMORY_V2 = {
  contract_version: CONVERSATION_MEMORY_V2,
  snapshot_id: 's1',
  slots: [{ ...MEMORY, sha256: memorySlotDigest(MEMORY) }],
};
const IDENTITY = {
  contract_version: IDENTITY_V2,
  snapshot_ref: 'ref-1',
  generation: 2,
  participants: [{ sender_id: 'a', certainty: 'probable' }],
};

describe('admitting a request', () => {
  it.each<[string, unknown]>([
    ['only what is required', { flow: 'inter-week-report', payload: { monitored: { id: 'm' } } }],
    [
      'null in optional fields',
      {
        ...withMessage({ text: null, media_url: null, raw_info: null }),
        recipe: null,
        settings: { timezone: null },
      },
    ],
    [
      'unknown fields, hostile names too',
      JSON.parse(JSON.stringify(aRequest()).replace('{', '{"constructor":1,"__proto__":{"flow":1},')),
    ],
    ['another message type', withMessage({ type: 'location' })],
    ['a media message without a URL', withMessage({ type: 'audio' })],
    ['the placeholder URL', withMessage({ type: 'audio', media_url: 'wardian://media-omitted-by-recipe' })],
    ['repeated chat and text ids', withPayload({ conversations: [aConversation(), aConversation()] })],
    ["Python's timestamp", withMessage({ timestamp: '2026-06-15 18:05:00.123456+00:00' })],
    ['a leap day and a leap second', withMessage({ timestamp: '2028-02-29t23:59:60z' })],
    ['pauses that touch, in any order', withPauses([5, 24], [0, 5])],
    ['identity v2', withContext({ identity: IDENTITY })],
    [
      'identity v1',
      withContext({ identity: { contract_version: IDENTITY_V1, participants: [{ sender_id: 'a' }] } }),
    ],
    [
      'memory in both forms',
      withContext({ conversation_memory: { ...MEMORY_V2, legacy: { 'chat-1': MEMORY.summary } } }),
    ],
  ])('accepts %s, unchanged', (_, request) => {
    const sent = JSON.stringify(request);
    expect(JSON.stringify(admitRequest(request))).toBe(sent.replace(',"raw_info":null', ''));
    expect(JSON.stringify(request)).toBe(sent);
  });

  it.each<[unknown, string]>([
    [[], '$'],
    [{ ...aRequest(), payload: [] }, 'payload'],
    [{ ...aRequest(), recipe: 'inter-week-report-text-only' }, 'recipe'],
    [{ ...aRequest(), settings: { output_language: 'es_UY' } }, 'settings.output_language'],
    [
      { ...aRequest(), settings: { output_language: `es-x${'-abcdef'.repeat(40)}` } },
      'settings.output_language',
    ],
    [{ ...aRequest(), settings: { timezone: 'Montevideo' } }, 'settings.timezone'],
    ...['Argentina', 'ARG', 'es-AR', 'AR ', '', 32].map((country): [unknown, string] => [
      { ...aRequest(), settings: { country } },
      'settings.country',
    ]),
    [{ ...aRequest(), settings: { media_policy: { image: 'yes' } } }, 'settings.media_policy.image'],
    [withPayload({ monitored: { id: 7 } }), 'payload.monitored.id'],
    [withPayload({ conversations: [null] }), 'payload.conversations[0]'],
    [withPayload({ metadata: { window_start: '2026-06-15T00:00:00Z' } }), 'payload.metadata.window_end'],
    [
      withPayload({
        metadata: { window_start: '2026-06-15T03:00:00Z', window_end: '2026-06-15T00:00:00-03:00' },
      }),
      'payload.metadata.window_end',
    ],
    [withMessage({ id: 1 }), `${MESSAGE}.id`],
    [withMessage({ id: '' }), `${MESSAGE}.id`],
    [withMessage({ timestamp: '2026-06-15T18:05:00' }), `${MESSAGE}.timestamp`],
    [withMessage({ timestamp: '2026-02-29T18:05:00Z' }), `${MESSAGE}.timestamp`],
    [withMessage({ sender: {} }), `${MESSAGE}.sender.role`],
    [withMessage({ media_url: 'data:image/png;base64,AAAA' }), `${MESSAGE}.media_url`],
    [withMessage({ media_url: '/var/media/a.jpg' }), `${MESSAGE}.media_url`],
    [withMessage({ media_url: 'file:///a.jpg' }), `${MESSAGE}.media_url`],
    [withPauses([3, 3]), `${PAUSES}[0]`],
    [withPauses([1, 5], [4, 6]), `${PAUSES}[1]`],
    [withPauses([20, 25]), `${PAUSES}[0]`],
    [
      withContext({ monitored_age_band: { contract_version: 'wardian.monitored-age-band.v1', band: '14' } }),
      'payload.context.monitored_age_band.band',
    ],
    [
      withContext({ conversation_memory: { ...MEMORY_V2, legacy: { 'chat-1': 'otra cosa' } } }),
      'payload.context.conversation_memory.legacy',
    ],
    [
      withContext({ conversation_memory: { ...MEMORY_V2, '+598 99 123 456': 1 } }),
      'payload.context.conversation_memory.*',
    ],
    [
      { ...withContext({ conversation_memory: MEMORY_V2 }), flow: 'inter-week-report' },
      'payload.context.conversation_memory',
    ],
  ])('refuses case %# at its path', (request, path) => {
    expect(refusal(() => admitRequest(request))).toBe(`invalid_flow_run ${path}`);
  });

  it('never coerces a broken identity snapshot to v1, and still acknowledges it', () => {
    const request = withContext({ identity: { ...IDENTITY, participants: [{ sender_id: 'a' }] } });

    expect(refusal(() => admitRequest(request))).toBe(
      'identity_certainty_invalid payload.context.identity.participants[0].certainty',
    );
    expect(identityAckOf(request)).toEqual({
      contract_version: IDENTITY_V2,
      snapshot_ref: 'ref-1',
      generation: 2,
    });
    expect(
      identityAckOf(withContext({ identity: { ...IDENTITY, snapshot_ref: 'hola, soy Ana' } })),
    ).toBeUndefined();
  });

  it('lets media in different chats share an id only under media identity v2', () => {
    const conversations = ['a', 'b'].map((chatId) => aConversation(chatId, [aMessage({ type: 'image' })]));
    const under = (version: unknown) =>
      refusal(() => admitRequest(withPayload({ conversations, media_identity_contract_version: version })));

    expect([MEDIA_IDENTITY_V2, null, 'v3'].map(under)).toEqual([
      undefined,
      'legacy_media_identity_ambiguous payload.conversations[1].messages[0].id',
      'media_identity_v2_invalid payload.media_identity_contract_version',
    ]);
  });

  it('reads both forms of memory as the same', () => {
    const forms = [MEMORY_V2, { 'chat-1': MEMORY.summary }].map((conversation_memory) =>
      chatMemoriesOf(withContext({ conversation_memory })),
    );
    expect(forms).toEqual([[MEMORY], [MEMORY]]);
  });

  it('refuses what another language could not sign alike', () => {
    expect(refusal(() => admitRequest(withContext({ guidance: JSON.parse('[1e999]') as unknown })))).toBe(
      'intent_non_finite_number',
    );
    expect(
      refusal(() => internalIntentDigest('t', withContext({ guidance: { '\u00e9': 1, 'e\u0301': 2 } }))),
    ).toBe('intent_key_collision');
  });

  it('throws nothing but a refusal, whatever stands in any field', async () => {
    const full = JSON.stringify({
      ...withPauses([1, 2]),
      payload: {
        ...withPauses([1, 2]).payload,
        context: { identity: IDENTITY, conversation_memory: MEMORY_V2 },
      },
    });
    const keys = [...new Set(Array.from(full.matchAll(/"(\w+)":/g), ([, key]) => key))];
    await fc.assert(
      fc.property(fc.constantFrom(...keys), fc.jsonValue(), (target, replacement) => {
        const mutant: unknown = JSON.parse(full, (key, value: unknown) =>
          key === target ? replacement : value,
        );
        expect(() => refusal(() => admitRequest(mutant))).not.toThrow();
      }),
      { seed: 5, numRuns: 600 },
    );
  });
});

describe('the report-context seal', () => {
  const base = withContext({ guidance: 'Mirar el grupo', identity: IDENTITY });
  const seal = sealReportContext(base, 'snapshot-1');
  const admit = (payload: object, report_context_seal: unknown = seal, metadata = base.payload.metadata) =>
    refusal(() =>
      admitRequest({
        ...base,
        payload: { ...base.payload, ...payload, metadata: { ...metadata, report_context_seal } },
      }),
    );
  const SEAL = 'payload.metadata.report_context_seal';

  it('holds for other chats under the same context', () => {
    expect(admit({ conversations: [] })).toBeUndefined();
  });

  it.each(['guidance', 'feedback', 'memories', 'antecedents', 'processing_policy'])(
    'breaks when %s drifts',
    (part) => {
      expect(admit({ context: { ...base.payload.context, [part]: 'changed' } })).toBe(
        `report_context_seal_mismatch ${SEAL}.components.${part}`,
      );
    },
  );

  it('does not cover the watch list, whatever it holds', () => {
    const entry = { sign: 'gifts', chat_id: 'chat-1', last_seen: '2026-06-14', days_seen: 1 };
    for (const watch of [[entry], 'not a list'])
      expect(admit({ context: { ...base.payload.context, watch } })).toBeUndefined();
  });

  it('binds the window, the profile and the snapshot id', () => {
    expect(admit({}, seal, { ...base.payload.metadata, window_end: '2026-06-17T00:00:00-03:00' })).toBe(
      `report_context_seal_mismatch ${SEAL}.components.period`,
    );
    expect(admit({ monitored: { id: 'other' } })).toBe(
      `report_context_seal_mismatch ${SEAL}.components.monitored_profile`,
    );
    expect(admit({}, { ...seal, snapshot_id: 'snapshot-2' })).toBe(
      `report_context_seal_mismatch ${SEAL}.digest`,
    );
  });

  it('fails closed on a malformed seal, and on a profile field outside the allowlist', () => {
    expect(admit({}, 'sealed')).toBe(`report_context_seal_invalid ${SEAL}`);
    expect(admit({ monitored: { ...base.payload.monitored, phone: '099' } })).toBe(
      'report_context_seal_invalid payload.monitored.phone',
    );
  });
});

describe('checking an envelope', () => {
  const envelope = (version: number, rest: object = {}) => ({
    contract_version: `content-intelligence.flow-runs.v${version}`,
    request_id: 'r',
    tenant_id: 't',
    payload: {},
    ...rest,
  });
  const intent_fingerprint = {
    version: 'wardian.flow-intent.v1',
    alg: 'HMAC-SHA256',
    key_id: 'k',
    digest: 'a'.repeat(64),
  };

  it.each([
    [envelope(1, { payload_ref: null, trace_id: null }), undefined],
    [envelope(1, { payload: null }), 'invalid_flow_run payload'],
    [envelope(1, { payload_ref: {} }), 'invalid_flow_run payload'],
    [envelope(1, { request_id: 7 }), 'invalid_flow_run request_id'],
    [envelope(1, { tenant_id: 'cis-internal-tenantless' }), 'invalid_flow_run tenant_id'],
    [envelope(1, { result_delivery: {} }), 'invalid_flow_run result_delivery'],
    [envelope(3), 'invalid_flow_run intent_fingerprint'],
    [
      envelope(3, { intent_fingerprint: { ...intent_fingerprint, digest: 'A'.repeat(64) } }),
      'intent_fingerprint_invalid intent_fingerprint.digest',
    ],
    [envelope(4, { intent_fingerprint }), 'invalid_flow_run intent_fingerprint'],
    [envelope(5, { intent_fingerprint }), 'invalid_flow_run content_trust_policy'],
    [envelope(1, { contract_version: undefined }), 'invalid_flow_run contract_version'],
    [
      envelope(1, { contract_version: 'nos vemos a las 5' }),
      'unsupported_contract_version:unreadable contract_version',
    ],
  ])('case %#', (value, expected) => {
    expect(refusal(() => checkEnvelope(value))).toBe(expected);
  });
});

describe('parsing JSON', () => {
  const nested = (depth: number) => Buffer.from('['.repeat(depth) + ']'.repeat(depth));

  it('takes nesting up to the limit, and counts no bracket inside a string', () => {
    expect(refusal(() => parseJson(nested(MAX_JSON_DEPTH)))).toBeUndefined();
    expect(refusal(() => parseJson(nested(MAX_JSON_DEPTH + 1)))).toBe('json_too_deep $');
    expect(parseJson(Buffer.from(JSON.stringify([`\\"${'['.repeat(100)}`])))).toHaveLength(1);
  });

  it('names the place of a syntax error, and never the text', () => {
    expect(() => parseJson(Buffer.from('{\n "secreto": 1,}'))).toThrow(
      expect.objectContaining({
        details: [{ path: '$', rule: 'must be valid JSON (line 2 column 15)' }],
      }) as Error,
    );
  });

  it('reads the top of a document that is too deep', () => {
    expect(parseOutline(Buffer.from(`{"a":{"b":${nested(1000).toString()},"c":"]"},"id":"r"}`))).toEqual({
      a: { b: 0, c: ']' },
      id: 'r',
    });
  });
});
