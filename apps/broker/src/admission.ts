import { ArtifactStore } from '@cis/artifact-store';
import {
  type AdmittedRequest,
  admitRequest,
  checkEnvelope,
  type FlowRunEnvelope,
  identityAckOf,
  internalIntentDigest,
  parseJson,
  verifyIntent,
} from '@cis/contracts';
import { CisError, type FlowArtifactRef, hasErrorCode, memberAt } from '@cis/contracts/core';
import { IntentSettings, type RunClaim, scopeAt } from '@cis/launcher';
import { Injectable } from '@nestjs/common';
import type { AddressedDelivery, Delivery } from './delivery';

/** The steps that judge a record by its own bytes, before any run is looked up. */
@Injectable()
export class Admission {
  constructor(
    private readonly store: ArtifactStore,
    private readonly intentSettings: IntentSettings,
  ) {}

  /** A reference that is signed, or ought to be, is authorized here, so that nothing is looked up on a forged one. */
  checkEnvelope(delivery: AddressedDelivery): FlowRunEnvelope {
    delivery.acknowledged.identity_ack = identityAckOf(memberAt(delivery.value, 'payload'));
    const envelope = envelopeOf(delivery);
    const mayStayUnsigned =
      delivery.sender.version.unsignedReferences && memberAt(envelope.payload_ref, 'signature') == null;
    if (envelope.payload_ref && !mayStayUnsigned) this.authorize(delivery, envelope);
    return envelope;
  }

  /** The request as it was sent, inline or stored. From here on the two take the same path. */
  async hydrate(delivery: AddressedDelivery, envelope: FlowRunEnvelope): Promise<unknown> {
    if (envelope.payload) return envelope.payload;
    const bytes = await this.store.read(this.authorize(delivery, envelope), {
      signal: delivery.record.signal,
    });
    try {
      return parseJson(bytes);
    } catch (error) {
      throw hasErrorCode(error, 'invalid_json')
        ? new CisError('invalid_flow_run_artifact', { details: error.details })
        : error;
    }
  }

  /** Validates and normalizes, once, and then verifies or derives the intent. */
  admit({ sender, acknowledged }: AddressedDelivery, envelope: FlowRunEnvelope, payload: unknown): RunClaim {
    const { runId, tenantId, requestId, version, fingerprint } = sender;
    acknowledged.identity_ack = identityAckOf(payload);
    const request: AdmittedRequest = admitRequest(payload, envelope.content_trust_policy ?? undefined);
    if (fingerprint) verifyIntent(this.intentSettings.FLOW_INTENT_KEYS, fingerprint, tenantId, request);
    const internalDigest =
      version.intent === 'internal' ? internalIntentDigest(tenantId, request) : undefined;
    acknowledged.report_context_seal = request.payload.metadata?.report_context_seal ?? undefined;
    return {
      runId,
      tenantId,
      requestId,
      request,
      fingerprint,
      internalDigest,
      needsNegotiatedPrivacy: version.negotiatesPrivacy,
    };
  }

  private authorize({ sender }: AddressedDelivery, { payload_ref }: FlowRunEnvelope): FlowArtifactRef {
    const allowUnsigned = sender.version.unsignedReferences;
    return this.store.authorize(payload_ref, {
      kind: 'flow_run_payload',
      scope: scopeAt(sender),
      allowUnsigned,
    });
  }
}

function envelopeOf({ value, unreadable }: Delivery): FlowRunEnvelope {
  if (unreadable) throw unreadable;
  return checkEnvelope(value);
}

/** Why a record names no sender. */
export function faultOfUnaddressed(delivery: Delivery): CisError {
  try {
    envelopeOf(delivery);
  } catch (error) {
    if (error instanceof CisError) return error;
    throw error;
  }
  throw new Error('A valid envelope always names its sender');
}
