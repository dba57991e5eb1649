import { ArtifactStore } from '@cis/artifact-store';
import { brokerRunId } from '@cis/canonicalization';
import {
  type AdmittedRequest,
  checked,
  checkEnvelope,
  contractVersionNamed,
  type FlowRunEnvelope,
  MAX_ENVELOPE_DEPTH,
  parseJson,
  PromptLabPreviewResultEnvelope,
  type RequestAddress,
} from '@cis/contracts';
import { CisError, memberAt, type RunScope } from '@cis/contracts/core';
import {
  IntentSettings,
  type ReceivedRequest,
  RequestDesk,
  RunIdentitySettings,
  scopeAt,
} from '@cis/launcher';
import { Preview } from '@cis/prompt-lab-contract';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { Injectable } from '@nestjs/common';

export interface Submission {
  envelope: FlowRunEnvelope;
  request: AdmittedRequest;
}

/** Windows PowerShell and Notepad's "Unicode" save UTF-16. From there on it is a Kafka record's parser. */
export function parseUpload(bytes: Buffer | undefined): unknown {
  const encoding = bytes && getBOMEncoding(bytes);
  const utf8 = encoding?.startsWith('utf-16') ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
  return parseJson(utf8, MAX_ENVELOPE_DEPTH);
}

/** Reads what a developer pastes, by the broker's rules. `tenant` is the one that the caller is bound to, if any. */
@Injectable()
export class EnvelopeIntake {
  constructor(
    private readonly desk: RequestDesk,
    private readonly store: ArtifactStore,
    private readonly intent: IntentSettings,
    private readonly identity: RunIdentitySettings,
  ) {}

  async admit(value: unknown, tenant: string | undefined, signal: AbortSignal): Promise<Submission> {
    const envelope = checkEnvelope(value);
    const scope = this.scopeOf(envelope, tenant);
    const { intent_fingerprint: claimed, tenant_id } = envelope;
    const admit = async ({ request }: ReceivedRequest) => {
      await request.run('admit', envelope.content_trust_policy ?? undefined);
      if (claimed) {
        const key = this.intent.FLOW_INTENT_KEYS?.find(claimed.key_id);
        await request.run('verifyIntent', claimed, key, tenant_id);
      }
      return request.run('admitted');
    };
    if (tenant !== undefined && envelope.payload_ref && memberAt(envelope.payload_ref, 'signature') == null) {
      // An unsigned input is bound to no tenant, so one tenant could read another's with it.
      const details = [
        { path: 'payload_ref.signature', rule: 'is required of a caller that acts for one tenant' },
      ];
      throw new CisError('tenant_forbidden', { details });
    }
    const allowUnsigned = contractVersionNamed(envelope.contract_version)?.unsignedReferences ?? false;
    const request = envelope.payload
      ? await this.desk.withInline(null, envelope.payload, signal, admit)
      : await this.desk.withArtifact(
          this.store.authorize(envelope.payload_ref, { kind: 'flow_run_payload', scope, allowUnsigned }),
          signal,
          admit,
        );
    return { envelope, request };
  }

  /** The preview in the broker's answer. A stored one is read here, since a browser has no way into the bucket. */
  async resolve(value: unknown, tenant: string | undefined, signal: AbortSignal): Promise<Preview> {
    const answer = checked(PromptLabPreviewResultEnvelope, value, 'invalid_request');
    const scope = this.scopeOf(answer, tenant);
    if (answer.status === 'failed') {
      const { wireCode } = CisError.fromWireCode(answer.error ?? '');
      const details = [{ path: 'status', rule: `must be completed, and the broker answered ${wireCode}` }];
      throw new CisError('invalid_request', { details });
    }
    if (!answer.preview_ref) return checked(Preview, answer.preview, 'invalid_request', 'preview');
    const ref = this.store.authorize(answer.preview_ref, {
      kind: 'prompt_lab_preview',
      scope,
      allowUnsigned: true,
    });
    return checked(Preview, parseJson(await this.store.read(ref, { signal })), 'invalid_flow_run_artifact');
  }

  private scopeOf({ tenant_id, request_id }: RequestAddress, tenant: string | undefined): RunScope {
    if (tenant !== undefined && tenant !== tenant_id) throw new CisError('tenant_forbidden');
    const runId = brokerRunId(tenant_id, request_id, this.identity.FLOW_RUN_ID_NAMESPACE);
    return scopeAt({ runId, tenantId: tenant_id, requestId: request_id });
  }
}
