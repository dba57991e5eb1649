import { admitRequest, fingerprintIntent, internalIntentDigest } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { aRequest, aRunScope } from '@cis/contracts/testing';
import { settingsFrom } from '@cis/runtime';
import type { ChunkWorkflowInput } from '@cis/workflows';
import { IntentSettings } from './launcher.settings';
import { assertReusable } from './reuse-policy';
import type { RunClaim } from './run';
import { decodeMemo, encodeMemo } from './run-memo';

type Kind = 'unbound' | 'old key' | 'new key' | 'internal';

function claim(kind: Kind, source = 'same'): RunClaim {
  const request = admitRequest(aRequest({ source }));
  const key = kind === 'old key' ? { id: 'old', secret: 'one' } : { id: 'new', secret: 'two' };
  return {
    runId: 'run',
    tenantId: 't',
    requestId: 'r',
    request,
    fingerprint: kind.endsWith('key') ? fingerprintIntent(key, 't', request) : undefined,
    internalDigest: kind === 'internal' ? internalIntentDigest('t', request) : undefined,
    needsNegotiatedPrivacy: false,
  };
}

const memoOf = (first: RunClaim) =>
  encodeMemo({ ...aRunScope(), request: first.request } as unknown as ChunkWorkflowInput, first);

function verdict(
  memo: Record<string, unknown>,
  second: RunClaim,
  environment: Record<string, string> = {},
): string {
  try {
    assertReusable(
      decodeMemo(memo),
      second,
      settingsFrom(IntentSettings, { FLOW_INTENT_KEYS: 'new:two,old:one', ...environment }),
    );
    return 'reused';
  } catch (error) {
    return CisError.from(error).code;
  }
}

const CONFLICT = 'idempotency_intent_conflict';
const KINDS: Kind[] = ['unbound', 'old key', 'new key', 'internal'];

describe('reusing a run', () => {
  describe.each(['old key', 'internal'] as const)('bound by %s', (bound) => {
    it.each(KINDS)('takes the same intent and no other, sent as %s', (kind) => {
      const memo = memoOf(claim(bound));
      expect([verdict(memo, claim(kind)), verdict(memo, claim(kind, 'other'))]).toEqual(['reused', CONFLICT]);
    });
  });

  it('gives an unbound run to unbound requests, and to v3 only by policy', () => {
    const memo = memoOf(claim('unbound'));
    const lenient = { FLOW_INTENT_LEGACY_RUN_POLICY: 'reuse' };

    expect(KINDS.map((kind) => verdict(memo, claim(kind, 'other')))).toEqual([
      'reused',
      CONFLICT,
      CONFLICT,
      CONFLICT,
    ]);
    expect(KINDS.map((kind) => verdict(memo, claim(kind, 'other'), lenient))).toEqual([
      'reused',
      'reused',
      'reused',
      CONFLICT,
    ]);
  });

  it("says so when the run's key is retired", () => {
    expect(verdict(memoOf(claim('old key')), claim('new key'), { FLOW_INTENT_KEYS: 'new:two' })).toBe(
      'intent_key_unavailable',
    );
  });

  it('never answers a privacy request with a run that negotiated none', () => {
    expect(verdict(memoOf(claim('old key')), { ...claim('old key'), needsNegotiatedPrivacy: true })).toBe(
      CONFLICT,
    );
  });

  it.each([
    { wardian_intent_digest: undefined },
    { wardian_intent_alg: 'none' },
    { wardian_intent_key_id: null },
    { wardian_seal_digest: 'alone' },
    { wardian_internal_intent_digest: 7 },
    { wardian_privacy_decision: 'accepted' },
  ])('fails closed on a memo damaged by %p, whatever the policy', (damage) => {
    const memo = { ...memoOf(claim('old key')), ...damage };
    expect(verdict(memo, claim('old key'), { FLOW_INTENT_LEGACY_RUN_POLICY: 'reuse' })).toBe(CONFLICT);
  });
});
