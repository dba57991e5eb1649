import { ArtifactStore } from '@cis/artifact-store';
import { secretsEqual } from '@cis/canonicalization';
import { checkEnvelope, type FlowRunEnvelope, identityAckOf, type IntentFingerprint } from '@cis/contracts';
import { CisError, type FlowArtifactRef, memberAt } from '@cis/contracts/core';
import {
  IntentSettings,
  type OpenRequest,
  type ReceivedRequest,
  RequestDesk,
  type RunClaim,
  scopeAt,
} from '@cis/launcher';
import { Injectable } from '@nestjs/common';
import type { AddressedDelivery, Delivery } from './delivery';
import { assertKnownMode } from './record-mode';

/** The steps that judge a record by its own bytes, before any run is looked up. */
@Injectable()
export class Admission {
  constructor(
    private readonly desk: RequestDesk,
    private readonly store: ArtifactStore,
    private readonly intentSettings: IntentSettings,
  ) {}

  /** A reference that is signed, or ought to be, is authorized here, so that nothing is looked up on a forged one. */
  checkEnvelope(delivery: AddressedDelivery): FlowRunEnvelope {
    delivery.acknowledged.identity_ack = identityAckOf(memberAt(delivery.value, 'payload'));
    const envelope = envelopeOf(delivery);
    assertKnownMode(delivery.record);
    const mayStayUnsigned =
      delivery.sender.version.unsignedReferences && memberAt(envelope.payload_ref, 'signature') == null;
    if (envelope.payload_ref && !mayStayUnsigned) this.authorize(delivery, envelope);
    return envelope;
  }

  /**
   * Fetches the request if it is stored, validates and normalizes it, once, and verifies or derives its intent.
   * The request is held only while the callback runs.
   */
  withClaim<Result>(
    delivery: AddressedDelivery,
    envelope: FlowRunEnvelope,
    use: (claim: RunClaim) => Promise<Result>,
  ): Promise<Result> {
    const admit = async (received: ReceivedRequest) => use(await this.claimOf(delivery, envelope, received));
    return envelope.payload
      ? this.desk.withInline(delivery.record.value, envelope.payload, delivery.record.signal, admit)
      : this.desk.withArtifact(this.authorize(delivery, envelope), delivery.record.signal, admit);
  }

  private async claimOf(
    { sender, acknowledged }: AddressedDelivery,
    envelope: FlowRunEnvelope,
    { request, identityAck }: ReceivedRequest,
  ): Promise<RunClaim> {
    const { runId, tenantId, requestId, version, fingerprint } = sender;
    acknowledged.identity_ack = identityAck;
    const facts = await request.run('admit', envelope.content_trust_policy ?? undefined);
    if (fingerprint) await this.verify(fingerprint, request, tenantId);
    const internalDigest =
      version.intent === 'internal' ? await request.run('internalDigest', tenantId) : undefined;
    acknowledged.report_context_seal = facts.seal;
    return {
      runId,
      tenantId,
      requestId,
      request,
      facts,
      fingerprint,
      internalDigest,
      needsNegotiatedPrivacy: version.negotiatesPrivacy,
    };
  }

  private async verify(
    { key_id, digest }: IntentFingerprint,
    request: OpenRequest,
    tenantId: string,
  ): Promise<void> {
    const key = this.intentSettings.FLOW_INTENT_KEYS?.find(key_id);
    if (key && secretsEqual(await request.run('intentDigest', key, tenantId), digest)) return;
    const violation = key
      ? { path: 'intent_fingerprint.digest', rule: 'must be the HMAC of the normalized request' }
      : { path: 'intent_fingerprint.key_id', rule: 'must name a key of FLOW_INTENT_KEYS' };
    throw new CisError('intent_fingerprint_invalid', { details: [violation] });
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
