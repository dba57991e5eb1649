import { scopeAt } from '@cis/admission';
import { ArtifactStore } from '@cis/artifact-store';
import { canonicalBytes } from '@cis/canonicalization';
import type { EvidenceDescriptor } from '@cis/contracts';
import { CisError, type FlowRunResult } from '@cis/contracts/core';
import { type Run, WorkflowLauncher } from '@cis/launcher';
import { errorFields, FeatureSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { EvidenceSettings } from '../broker.settings';
import type { AddressedRecord } from '../intake/parsed-record';

/** Stores the full result that a production-minimal one points to. */
@Injectable()
export class Evidence {
  constructor(
    private readonly artifacts: ArtifactStore,
    private readonly launcher: WorkflowLauncher,
    private readonly settings: EvidenceSettings,
    private readonly features: FeatureSettings,
  ) {}

  /** During the grace an outage holds the report back. After it, the report goes out without its evidence. */
  async store(
    { sender, signal, logger }: AddressedRecord,
    run: Run,
    result: FlowRunResult,
  ): Promise<EvidenceDescriptor> {
    if (!this.features.FLOW_RESULT_EVIDENCE_ENABLED) return { status: 'disabled' };
    const attempts = this.settings.FLOW_RESULT_EVIDENCE_UPLOAD_MAX_ATTEMPTS;
    try {
      const object = {
        kind: 'flow_result_evidence',
        scope: scopeAt(sender),
        body: canonicalBytes(result),
      } as const;
      return {
        status: 'available',
        ref: await this.artifacts.write(object, { signal, attempts }),
      };
    } catch (error) {
      if (!(error instanceof CisError)) throw error;
      if (error.transient && (await this.isWithinGrace(run))) {
        logger.warn('broker_result_evidence_pending', errorFields(error));
        throw new CisError('broker_result_evidence_pending');
      }
      logger.error('broker_result_evidence_unavailable', errorFields(error));
      return { status: 'unavailable', reason_code: error.code };
    }
  }

  /** The grace is counted from the run's end in Temporal, so that a restart does not begin it anew. */
  private async isWithinGrace(run: Run): Promise<boolean> {
    const closedAt = run.closedAt ?? (await this.launcher.find(run.id))?.closedAt;
    return closedAt !== undefined && !this.settings.isPastGrace(closedAt);
  }
}
