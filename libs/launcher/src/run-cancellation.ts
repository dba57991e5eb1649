import type { RunAddress } from '@cis/admission';
import { ArtifactStore, RunEraser, Tombstones } from '@cis/artifact-store';
import type { CancellationOutcome, CancellationReceipt } from '@cis/contracts';
import { hasErrorCode } from '@cis/contracts/core';
import { FeatureSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import type { Run } from './run';
import { scopeMemo, type StoredMemo } from './run-memo';
import { PLACEHOLDER, TemporalRuns } from './temporal-runs';

const STORE_PATIENCE_MS = 2000;

export type Erasure = Pick<CancellationReceipt, 'cleanup' | 'deleted_objects'>;

/** Stops a run and erases its objects. Every step can be repeated, by any process. */
@Injectable()
export class RunCancellation {
  constructor(
    private readonly runs: TemporalRuns,
    private readonly store: ArtifactStore,
    private readonly eraser: RunEraser,
    private readonly tombstones: Tombstones,
    private readonly features: FeatureSettings,
  ) {}

  /**
   * With cancellation on, an outage of the store is thrown. Switching it off takes back no cancellation, but
   * no report then waits for the store.
   */
  async hasTombstone(runId: string): Promise<boolean> {
    const { FLOW_CANCELLATION_ENABLED: isEnabled } = this.features;
    if (!this.store.configured) return isEnabled && this.hasMarker(runId);
    return isEnabled ? this.tombstones.exists(runId) : this.isKnownCanceled(runId);
  }

  /** Asks the store, or Temporal if the store does not answer soon. */
  async isKnownCanceled(runId: string): Promise<boolean> {
    if (!this.store.configured) return this.hasMarker(runId);
    const patience = AbortSignal.timeout(STORE_PATIENCE_MS);
    return this.tombstones.exists(runId, patience).catch((error: unknown) => {
      if (!patience.aborted && !hasErrorCode(error, 'artifact_store_unavailable')) throw error;
      return this.hasMarker(runId);
    });
  }

  /** Says whether Temporal knows that the run was cancelled after it had closed. */
  hasMarker(runId: string): Promise<boolean> {
    return this.runs.isMarkedCanceled(runId);
  }

  /** Returns once no work can run under the id any more. An id that is still free is taken, so that none ever will. */
  closeId({ runId, tenantId, requestId }: RunAddress, signal: AbortSignal): Promise<CancellationOutcome> {
    return this.close(runId, scopeMemo(tenantId, requestId), signal);
  }

  /** Works like `closeId`, but leaves nothing that tells whose run it was. */
  closeIdUnnamed(runId: string, signal: AbortSignal): Promise<CancellationOutcome> {
    return this.close(runId, {}, signal);
  }

  /** Any process that sees a cancellation calls this. The run is stopped first, or it could write after the erasure. */
  async cleanUp(runId: string, signal: AbortSignal): Promise<Erasure> {
    const run = await this.runs.describe(runId);
    if (run) await this.stop(run, signal);
    return this.erase(runId, signal);
  }

  /**
   * Without v2 emission CIS may have written outside the run's prefixes, so the erasure is never called complete.
   * It then promises nothing, and so does not wait for a store that is away or read-only.
   */
  async erase(runId: string, signal: AbortSignal): Promise<Erasure> {
    const canComplete = this.features.FLOW_ARTIFACT_V2_EMIT_ENABLED;
    const { deleted, complete } = await this.eraser.erase(runId, signal).catch((error: unknown) => {
      if (canComplete || !hasErrorCode(error, 'artifact_store_unavailable')) throw error;
      return { deleted: 0, complete: false };
    });
    return {
      cleanup: complete && canComplete ? 'complete' : 'partial',
      deleted_objects: deleted,
    };
  }

  private async close(runId: string, memo: StoredMemo, signal: AbortSignal): Promise<CancellationOutcome> {
    const outcome = await this.stop(await this.runs.startOnce(runId, PLACEHOLDER, memo), signal);
    if (outcome !== 'already_closed') return outcome;
    // A closed run can be retried. A retry looks for the marker before any work, so only an earlier one needs stopping.
    await this.runs.markCanceled(runId);
    const latest = await this.runs.describe(runId);
    return latest ? this.stop(latest, signal) : outcome;
  }

  private async stop(run: Run, signal: AbortSignal): Promise<CancellationOutcome> {
    if (run.isPlaceholder) return 'fenced';
    let { status } = run;
    if (status === 'running') {
      await this.runs.requestCancellation(run.id);
      ({ status } = await this.runs.waitForClosure(run.id, signal));
    }
    return status === 'canceled' ? 'canceled' : 'already_closed';
  }
}
