import type { PrivacyCapability, PrivacyRequest } from '@cis/contracts';
import { assertWorkerProfile, negotiatePrivacy, unnegotiatedPrivacy, wasNegotiated } from './negotiation';
import { derivePrivacyProfile, type PrivacySwitches } from './profile';

function capabilityWith(switches: Partial<PrivacySwitches>, policyVersion = 'policy.v1'): PrivacyCapability {
  const all = { captureModelIo: false, maskIdentifiers: true, zeroRetention: true, ...switches };
  return derivePrivacyProfile(policyVersion, all).capability;
}

const CAPABILITIES = {
  protected: capabilityWith({}),
  debug_plaintext: capabilityWith({ captureModelIo: true }),
  degraded: capabilityWith({ zeroRetention: false }),
};

function requestFor(capability: PrivacyCapability, overrides: Partial<PrivacyRequest> = {}): PrivacyRequest {
  const { capabilities_digest, policy_version } = capability;
  return {
    capabilities_digest,
    policy_version,
    requested_mode: 'protected',
    input_protection: 'masked',
    ...overrides,
  };
}

describe('derivePrivacyProfile', () => {
  it.each([
    [{}, 'protected'],
    [{ maskIdentifiers: false }, 'degraded'],
    [{ zeroRetention: false }, 'degraded'],
    [{ captureModelIo: true }, 'debug_plaintext'],
    [{ captureModelIo: true, maskIdentifiers: false }, 'debug_plaintext'],
  ])('takes %j for %s', (switches, mode) => {
    expect(capabilityWith(switches).effective_mode).toBe(mode);
  });

  it('gives another digest for each condition and policy version, and the same for the same', () => {
    const others = [capabilityWith({ maskIdentifiers: false }), capabilityWith({}, 'policy.v2')];
    const digests = [...Object.values(CAPABILITIES), ...others].map(
      ({ capabilities_digest }) => capabilities_digest,
    );
    expect(new Set(digests).size).toBe(5);
    expect(capabilityWith({})).toEqual(CAPABILITIES.protected);
  });
});

describe('negotiatePrivacy', () => {
  it.each([
    ['protected', 'protected', 'masked', 'accepted_exact', undefined],
    ['protected', 'protected', 'plaintext', 'rejected', 'privacy_input_not_masked'],
    ['protected', 'debug_plaintext', 'masked', 'rejected', 'privacy_requirement_unsatisfied'],
    ['protected', 'debug_plaintext', 'plaintext', 'rejected', 'privacy_requirement_unsatisfied'],
    ['protected', 'degraded', 'masked', 'rejected', 'privacy_assurance_degraded'],
    ['protected', 'degraded', 'plaintext', 'rejected', 'privacy_assurance_degraded'],
    ['debug_plaintext', 'protected', 'masked', 'accepted_effective_stricter', undefined],
    ['debug_plaintext', 'protected', 'plaintext', 'accepted_effective_stricter', undefined],
    ['debug_plaintext', 'debug_plaintext', 'masked', 'accepted_exact', undefined],
    ['debug_plaintext', 'debug_plaintext', 'plaintext', 'accepted_exact', undefined],
    ['debug_plaintext', 'degraded', 'masked', 'accepted_exact', undefined],
    ['debug_plaintext', 'degraded', 'plaintext', 'accepted_exact', undefined],
  ] as const)(
    'answers %s under %s with %s input: %s',
    (requested_mode, effective_mode, input_protection, decision, reason_code) => {
      const capability = CAPABILITIES[effective_mode];
      expect(
        negotiatePrivacy(requestFor(capability, { requested_mode, input_protection }), capability),
      ).toEqual({
        decision,
        reason_code,
        requested_mode,
        effective_mode,
        policy_version: 'policy.v1',
        capabilities_digest: capability.capabilities_digest,
      });
    },
  );

  it.each([
    ['privacy_request_missing', undefined],
    ['privacy_request_missing', null],
    ['privacy_capabilities_stale', requestFor(CAPABILITIES.degraded)],
    ['privacy_capabilities_stale', requestFor(CAPABILITIES.degraded, { requested_mode: 'debug_plaintext' })],
    ['privacy_policy_version_mismatch', requestFor(capabilityWith({}, 'policy.v0'))],
  ])('rejects with %s (case %#)', (reason_code, request) => {
    expect(negotiatePrivacy(request, CAPABILITIES.protected)).toMatchObject({
      decision: 'rejected',
      reason_code,
    });
  });
});

describe('assertWorkerProfile', () => {
  const accepted = negotiatePrivacy(requestFor(CAPABILITIES.protected), CAPABILITIES.protected);

  it('lets a worker with the same profile go on', () => {
    expect(() => assertWorkerProfile(accepted, capabilityWith({}))).not.toThrow();
  });

  it.each([CAPABILITIES.debug_plaintext, CAPABILITIES.degraded, capabilityWith({}, 'policy.v2')])(
    'stops a worker that is $effective_mode under $policy_version',
    (worker) => {
      expect(() => assertWorkerProfile(accepted, worker)).toThrow('privacy_worker_profile_mismatch');
    },
  );

  it.each([undefined, unnegotiatedPrivacy(CAPABILITIES.protected)])(
    'asks nothing for a legacy run (case %#)',
    (decision) => {
      expect(wasNegotiated(decision)).toBe(false);
      expect(() => assertWorkerProfile(decision, CAPABILITIES.debug_plaintext)).not.toThrow();
    },
  );
});
