import { Admission, runAddressOf, RunIdentitySettings, scopeAt } from '@cis/admission';
import { ArtifactStore } from '@cis/artifact-store';
import {
  type AdmittedRequest,
  checked,
  checkEnvelope,
  type FlowRunEnvelope,
  MAX_ENVELOPE_DEPTH,
  parseJson,
  PromptLabPreviewResultEnvelope,
  type RequestAddress,
} from '@cis/contracts';
import { CisError, memberAt } from '@cis/contracts/core';
import { Preview } from '@cis/prompt-lab-contract';
import type { Attachment } from '@cis/whatsapp-export';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { Injectable } from '@nestjs/common';

export interface Submission {
  envelope: FlowRunEnvelope;
  request: AdmittedRequest;
  /** These came with an export, and have no URL yet. The digest tells apart exports that differ only in them. */
  attachments?: { files: Attachment[]; digest: string };
}

/** Windows PowerShell and Notepad's "Unicode" save UTF-16, so that is converted before it is parsed like a record. */
export function parseUpload(bytes: Buffer | undefined): unknown {
  const encoding = bytes && getBOMEncoding(bytes);
  const utf8 = encoding?.startsWith('utf-16') ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
  return parseJson(utf8, MAX_ENVELOPE_DEPTH);
}

function assertOwnTenant({ tenant_id }: RequestAddress, tenant: string | undefined): void {
  if (tenant !== undefined && tenant !== tenant_id) throw new CisError('tenant_forbidden');
}

/** Reads what a developer pastes, by the broker's rules. `tenant` is the one that the caller is bound to, if any. */
@Injectable()
export class EnvelopeIntake {
  constructor(
    private readonly admission: Admission,
    private readonly store: ArtifactStore,
    private readonly identity: RunIdentitySettings,
  ) {}

  async admit(value: unknown, tenant: string | undefined, signal: AbortSignal): Promise<Submission> {
    const envelope = checkEnvelope(value);
    assertOwnTenant(envelope, tenant);
    if (tenant !== undefined && envelope.payload_ref && memberAt(envelope.payload_ref, 'signature') == null) {
      // An unsigned input is bound to no tenant, so one tenant could read another's with it.
      const details = [
        { path: 'payload_ref.signature', rule: 'is required of a caller that acts for one tenant' },
      ];
      throw new CisError('tenant_forbidden', { details });
    }
    return this.admission.withRequest(envelope, { signal }, async ({ request }) => {
      await this.admission.admit(envelope, request, { needsInternalDigest: false });
      return { envelope, request: await request.admitted() };
    });
  }

  /** Takes the preview from the broker's answer. A stored one is read here, since a browser has no way into the bucket. */
  async resolve(value: unknown, tenant: string | undefined, signal: AbortSignal): Promise<Preview> {
    const answer = checked(PromptLabPreviewResultEnvelope, value, 'invalid_request');
    assertOwnTenant(answer, tenant);
    if (answer.status === 'failed') {
      const { wireCode } = CisError.fromWireCode(answer.error ?? '');
      const details = [{ path: 'status', rule: `must be completed, and the broker answered ${wireCode}` }];
      throw new CisError('invalid_request', { details });
    }
    if (!answer.preview_ref) return checked(Preview, answer.preview, 'invalid_request', 'preview');
    const ref = this.store.authorize(answer.preview_ref, {
      kind: 'prompt_lab_preview',
      scope: scopeAt(runAddressOf(answer, this.identity)),
      allowUnsigned: true,
    });
    return checked(Preview, parseJson(await this.store.read(ref, { signal })), 'invalid_flow_run_artifact');
  }
}
