import type { Key } from '@cis/canonicalization';
import {
  type AdmittedRequest,
  admitRequest,
  type ContentTrustPolicy,
  fingerprintIntent,
  type IdentityAck,
  identityAckOf,
  type IntentFingerprint,
  internalIntentDigest,
  MAX_ENVELOPE_DEPTH,
  parseJson,
  type ReportContextSeal,
  verifyIntent,
} from '@cis/contracts';
import { type Flow, memberAt, type Recipe, recipeOf } from '@cis/contracts/core';
import { signedMediaUrls, type SplitPlan } from '@cis/split-planner';
import type { ChunkWorkflowInput } from '@cis/workflows';
import { chooseSplit } from '../split/choose-split';
import type { SplitSettings } from '../split/split.settings';

/** The little that is needed of an admitted request outside its workbench. */
export interface RequestFacts {
  flow: Flow;
  recipe: Recipe;
  seal?: ReportContextSeal;
  identityAck?: IdentityAck;
}

/** A workflow's input, but for the request. */
export type RunFrame = Omit<ChunkWorkflowInput, 'request'>;

export type RequestSource =
  { value: unknown } | { bytes: Uint8Array | undefined } | { envelopeBytes: Uint8Array };

function valueOf(source: RequestSource): unknown {
  if ('value' in source) return source.value;
  return 'bytes' in source
    ? parseJson(source.bytes)
    : memberAt(parseJson(source.envelopeBytes, MAX_ENVELOPE_DEPTH), 'payload');
}

export interface PlannedSplit {
  plan: SplitPlan;
  signedUrls: ReturnType<typeof signedMediaUrls>;
}

/**
 * Holds one request and does all the work on it that grows with its size. Arguments and results
 * are plain data, so the workbench can as well stand in another thread.
 */
export class RequestWorkbench {
  private received: unknown;
  private request: AdmittedRequest | undefined;

  /** Takes the request as it was sent. The acknowledgement is read first, so that a refusal can carry it. */
  receive(source: RequestSource): IdentityAck | undefined {
    this.received = valueOf(source);
    return identityAckOf(this.received);
  }

  admit(envelopePolicy?: ContentTrustPolicy): RequestFacts {
    const request = (this.request = admitRequest(this.received, envelopePolicy));
    this.received = undefined;
    const seal = request.payload.metadata?.report_context_seal ?? undefined;
    return { flow: request.flow, recipe: recipeOf(request), seal, identityAck: identityAckOf(request) };
  }

  admitted(): AdmittedRequest {
    if (!this.request) throw new Error('The request has not been admitted');
    return this.request;
  }

  verifyIntent(claimed: IntentFingerprint, key: Key | undefined, tenantId: string): void {
    verifyIntent(claimed, key, tenantId, this.admitted());
  }

  intentDigest(key: Key, tenantId: string): string {
    return fingerprintIntent(key, tenantId, this.admitted()).digest;
  }

  internalDigest(tenantId: string): string {
    return internalIntentDigest(tenantId, this.admitted());
  }

  /** Undefined for a request that runs inline. */
  planSplit(frame: RunFrame, workflowInputBytes: number, settings: SplitSettings): PlannedSplit | undefined {
    const request = this.admitted();
    const plan = chooseSplit({ ...frame, request }, workflowInputBytes, settings);
    return plan && { plan, signedUrls: signedMediaUrls(request) };
  }
}

export type Operation = keyof RequestWorkbench;

/** A workbench, in this thread or another. */
export interface OpenRequest {
  run<Name extends Operation>(
    operation: Name,
    ...args: Parameters<RequestWorkbench[Name]>
  ): Promise<ReturnType<RequestWorkbench[Name]>>;
}

export function perform(workbench: RequestWorkbench, operation: Operation, args: unknown[]): unknown {
  return (workbench[operation] as (...args: unknown[]) => unknown).call(workbench, ...args);
}

export function openInThisThread(): OpenRequest {
  const workbench = new RequestWorkbench();
  return {
    run: (operation, ...args) => Promise.resolve().then(() => perform(workbench, operation, args) as never),
  };
}
