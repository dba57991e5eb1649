import { canonicalSha256 } from '@cis/canonicalization';
import { classifyFailure, CONTRACT_VERSIONS, conforms, noticesOf, SafeFailure } from '@cis/contracts';
import { ERROR_AREAS, type FlowRunResult, type MediaResult } from '@cis/contracts/core';
import { loadAppSettings } from '@cis/runtime';
import { mediaDiagnostics } from './answer/diagnostics';
import { assessmentFor, minimalResult } from './answer/result-shaper';
import { app } from './app';

const SENDER = {
  runId: 'run',
  tenantId: 't',
  requestId: 'r',
  version: CONTRACT_VERSIONS[0],
  wantsSafeFailure: false,
};
const ADDRESS = {
  identity: { chat_id: 'c', message_id: 'm' },
  media_type: 'video',
  conversation_index: 0,
  orden_chat: 1,
} as const;

const resultWith = (...media_processed: MediaResult[]): FlowRunResult => ({
  run_id: 'run',
  flow: 'inter-week-report',
  recipe: 'inter-week-report-all-media',
  status: 'completed',
  output: { summary: 'todo bien' },
  metadata: {
    degraded: true,
    usage: { calls: 1, prompt_tokens: 1, completion_tokens: 1, cost: 0 },
    prompt_version: 'v1',
    traces: [],
  },
  media_processed,
});

describe("the broker's start-up checks", () => {
  const STORE = {
    FLOW_ARTIFACTS_ENDPOINT: 'http://127.0.0.1:1',
    FLOW_ARTIFACTS_ACCESS_KEY_ID: 'id',
    FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'secret',
  };
  const SPLIT = { REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'true', BROKER_KAFKA_RESULT_REFS_ENABLED: 'true' };
  const start = (environment: Record<string, string>) => () =>
    loadAppSettings(app, { KAFKA_BOOTSTRAP_SERVERS: 'kafka:9092', ...STORE, ...environment });

  it.each<Record<string, string>>([
    {},
    SPLIT,
    { CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: 'runs,eu.v3.runs.v1,runs.v4' },
  ])('pass on the defaults with %p', (environment) => {
    expect(start(environment)).not.toThrow();
  });

  it.each([
    [{ SAFE_FAILURE_ENVELOPE_MODE: 'on' }, 'SAFE_FAILURE_ENVELOPE_MODE'],
    [{ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC: 'content-intelligence.flow-runs.v5' }, 'FLOW_INTENT_KEYS'],
    [{ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS: 'eu.runs.v1,eu.runs.v3' }, 'required to read eu.runs.v3'],
    [{ CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC: 'runs-v5-staging' }, 'required to read runs-v5-staging'],
    [{ BROKER_GRACEFUL_SHUTDOWN_SECONDS: '959' }, 'BROKER_GRACEFUL_SHUTDOWN_SECONDS must be at least 960'],
    [{ ...SPLIT, BROKER_KAFKA_RESULT_REFS_ENABLED: 'false' }, 'BROKER_KAFKA_RESULT_REFS_ENABLED'],
    [{ ...SPLIT, BROKER_KAFKA_MAX_POLL_INTERVAL_MS: '900000' }, 'BROKER_KAFKA_MAX_POLL_INTERVAL_MS'],
    [{ FLOW_RESULT_EVIDENCE_ENABLED: 'true' }, 'FLOW_RESULT_EVIDENCE_STORAGE_POLICY_VERIFIED'],
    [{ CONTROL_PLANE_FENCE_URL: 'https://cp.example/fence' }, 'CONTROL_PLANE_FENCE_TOKEN'],
  ])('refuse %p', (environment, problem) => {
    expect(start(environment)).toThrow(problem);
  });
});

describe('diagnostics', () => {
  it.each([
    'Bearer hunter2',
    'provider_400:Basic hunter2==',
    'provider_400:password=hunter2',
    'provider_400:postgres://ana:hunter2@db/cis',
    'https://ana:hunter2@media.example/a',
    'data:image/png;base64,hunter2',
  ])('carry nothing of an activity that reports %p', (error_code) => {
    const diagnostics = mediaDiagnostics(
      SENDER,
      resultWith({ ...ADDRESS, status: 'activity_failed', error_code }),
    );

    expect(diagnostics).toMatchObject([
      { event_type: 'media_activity_failed', activity: 'process_video', message_id: 'm' },
    ]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it.each([
    ['34600111222@c.us', 'false_34600111222@c.us_3EB0', { message_id: 'false_[PHONE]@c.us_3EB0' }],
    [
      '34600111222-1600000000@g.us',
      'false_34600111222-1600000000@g.us_3EB0_34600333444:7@lid',
      { message_id: 'false_[PHONE]@g.us_3EB0_[PHONE]@lid' },
    ],
    ['+34 600 111 222', '+34 600 111 222/7', { message_id: '[PHONE]/7' }],
    ['34600111222', '1700000000123', { message_id: '1700000000123' }],
    ['chat-1', 'm', { chat_id: 'chat-1', message_id: 'm' }],
    [
      '60011122-2333-4444-8555-666677778888',
      'm',
      { chat_id: '60011122-2333-4444-8555-666677778888', message_id: 'm' },
    ],
  ])('place an item of the chat %p without a phone number', (chat_id, message_id, shown) => {
    const failed = { ...ADDRESS, identity: { chat_id, message_id }, status: 'activity_failed' } as const;
    const [diagnostic] = mediaDiagnostics(SENDER, resultWith(failed));

    expect({ chat_id: diagnostic?.chat_id, message_id: diagnostic?.message_id }).toEqual(shown);
    expect(diagnostic?.conversation_index).toBe(0);
  });

  it('name a file or link that no activity was started for', () => {
    const result = resultWith();
    const unopened = {
      ...ADDRESS,
      media_type: 'link',
      error_code: 'media_part_unread:link_not_opened',
    } as const;
    const diagnostics = mediaDiagnostics(SENDER, {
      ...result,
      metadata: { ...result.metadata, media_unopened: [unopened] },
    });

    expect(diagnostics).toMatchObject([
      { message_id: 'm', media_type: 'link', error_code: unopened.error_code },
    ]);
    expect(diagnostics[0]).not.toHaveProperty('activity');
  });

  it('name a failed part by its index alone, and say nothing of a whole item', () => {
    const issues = [{ error_code: 'provider_400', frame_index: 0, url: 'https://media.example' }];
    const diagnostics = mediaDiagnostics(
      SENDER,
      resultWith({ ...ADDRESS, status: 'completed', issues }, { ...ADDRESS, status: 'completed' }),
    );

    expect(diagnostics.map(({ metadata }) => metadata)).toEqual([{ frame_index: 0 }]);
  });
});

describe('safe failures', () => {
  it.each([
    ['invalid_flow_run', 'request_contract_invalid', 'new_request'],
    ['unsupported_contract_version:v9', 'request_contract_invalid', 'new_request'],
    ['privacy_input_not_masked', 'request_contract_invalid', 'new_request'],
    ['privacy_requirement_unsatisfied', 'policy_rejected', 'not_retryable'],
    ['privacy_assurance_degraded', 'policy_rejected', 'not_retryable'],
    ['broker_result_timeout', 'processing_timeout', 'unknown'],
    ['something new', 'processing_failed', 'unknown'],
  ])('classify %s', (code, reason_code, suggested_action) => {
    expect(classifyFailure(code)).toMatchObject({
      reason_code,
      suggested_action,
      safe_message_key: `cis.failure.${reason_code}`,
    });
  });

  it('are valid for every code, and blame the transport for one only', () => {
    const codes = Object.values(ERROR_AREAS).flatMap((area) => Object.keys(area));

    expect(new Set(codes).size).toBe(codes.length);
    expect(codes.filter((code) => !conforms(SafeFailure, classifyFailure(code)))).toEqual([]);
    expect(codes.filter((code) => classifyFailure(code).reason_code === 'result_transport_failed')).toEqual([
      'kafka_message_too_large',
    ]);
  });
});

describe('shaping a result', () => {
  const output_sha256 = canonicalSha256(resultWith().output);
  const assessed = (decision: 'pass' | 'review', digest: string): FlowRunResult => ({
    ...resultWith(),
    content_trust_assessment: {
      mode: 'observe',
      decision,
      reason_codes: [],
      output_sha256: digest,
      deliverable: true,
    },
  });

  it('pins the assessment to the requested mode, and passes none that is missing or about another output', () => {
    const results = [
      assessed('pass', output_sha256),
      assessed('review', output_sha256),
      assessed('pass', 'a'.repeat(64)),
      resultWith(),
    ];

    expect(results.map((result) => assessmentFor(result, 'enforce'))).toMatchObject([
      { mode: 'enforce', decision: 'pass', deliverable: true },
      ...Array<object>(3).fill({ mode: 'enforce', decision: 'review', deliverable: false, output_sha256 }),
    ]);
  });

  it('sums up media in the minimal profile, and leaves its content out', () => {
    const failed = { ...ADDRESS, status: 'activity_failed', error_code: 'media_url_missing' } as const;
    const minimal = minimalResult(
      resultWith(failed, failed, { ...ADDRESS, status: 'completed', insight: { transcript: 'secreto' } }),
      { status: 'disabled' },
    );

    expect(minimal.metadata.degradation).toEqual({
      media_items: 3,
      media_failed: 2,
      error_codes: ['media_url_missing'],
    });
    expect(JSON.stringify(minimal)).not.toContain('secreto');
  });

  it('keeps every notice in the minimal profile, and names no chat in one', () => {
    const plain = resultWith();
    const causes = ['provider_content_refused'];
    const result: FlowRunResult = {
      ...plain,
      output: { review: { required: true, reasons: ['content_refused'], chat_ids: ['34600111222@c.us'] } },
      metadata: { ...plain.metadata, safety_net: { rungs: ['fallback_model', 'screen'], causes } },
      content_trust_assessment: assessmentFor(plain, 'enforce'),
    };

    expect(noticesOf(plain)).toEqual([]);
    expect(noticesOf(minimalResult(result, { status: 'disabled' }))).toEqual([
      { code: 'report_withheld', reasons: ['assessment_missing'] },
      { code: 'report_needs_review', reasons: ['content_refused'] },
      { code: 'report_by_fallback_model', reasons: causes },
      { code: 'report_by_screen', reasons: causes },
    ]);
  });
});
