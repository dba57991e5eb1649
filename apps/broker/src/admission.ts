import { ArtifactStore } from '@cis/artifact-store';
import { checkEnvelope, type FlowRunEnvelope, identityAckOf } from '@cis/contracts';
import { CisError, type FlowArtifactRef, memberAt } from '@cis/contracts/core';
import { IntentSettings, type ReceivedRequest, RequestDesk, type RunClaim, scopeAt } from '@cis/launcher';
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
    if (fingerprint) {
      const key = this.intentSettings.FLOW_INTENT_KEYS?.find(fingerprint.key_id);
      await request.run('verifyIntent', fingerprint, key, tenantId);
    }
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
