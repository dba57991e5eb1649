import type { Key } from '@cis/canonicalization';
import type { FlowRunEnvelope } from '../envelopes/flow-run-envelope';
import { CONTRACT_VERSIONS } from '../envelopes/versions';
import type { FlowRunRequest } from '../request/flow-run-request';
import { fingerprintIntent } from '../request/intent';
import { normalizeRequest } from '../request/normalize';
import {
  CONTENT_TRUST_POLICY_V1,
  CONTENT_TRUST_POLICY_VERSION,
  type ContentTrustMode,
  type ContentTrustPolicy,
} from '../side/content-trust';
import type { PrivacyCapability } from '../side/privacy';
import { aRequest } from './builders';

/** What a producer has to know of the deployment that it writes to. */
export interface ProducerSetup {
  intentKey: Key;
  privacy: PrivacyCapability;
}

export interface EnvelopeOptions {
  version: number;
  requestId: string;
  tenantId?: string;
  request?: FlowRunRequest;
  trustMode?: ContentTrustMode;
}

export function aTrustPolicy(mode: ContentTrustMode = 'enforce'): ContentTrustPolicy {
  return { contract_version: CONTENT_TRUST_POLICY_V1, policy_version: CONTENT_TRUST_POLICY_VERSION, mode };
}

/** A valid inline envelope of any version, signed as CP would sign it. */
export function anEnvelope(
  { intentKey, privacy }: ProducerSetup,
  { version, requestId, tenantId = 'tenant-1', request = aRequest(), trustMode }: EnvelopeOptions,
): FlowRunEnvelope & { payload: FlowRunRequest } {
  const rules = CONTRACT_VERSIONS[version - 1];
  if (!rules) throw new RangeError(`There is no contract version ${version}`);
  const policy = rules.fields.content_trust_policy === 'required' ? aTrustPolicy(trustMode) : undefined;
  const payload = policy
    ? { ...request, settings: { ...request.settings, content_trust_policy: policy } }
    : request;
  const { capabilities_digest, policy_version } = privacy;
  return {
    contract_version: rules.run,
    request_id: requestId,
    tenant_id: tenantId,
    intent_fingerprint:
      rules.intent === 'fingerprint'
        ? fingerprintIntent(intentKey, tenantId, normalizeRequest(payload))
        : undefined,
    privacy_request: rules.negotiatesPrivacy
      ? { capabilities_digest, policy_version, requested_mode: 'protected', input_protection: 'masked' }
      : undefined,
    content_trust_policy: policy,
    payload,
  };
}
