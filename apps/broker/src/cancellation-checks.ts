import { CisError, hasErrorCode, memberAt } from '@cis/contracts/core';
import { RunCancellation, WorkflowLauncher } from '@cis/launcher';
import { FeatureSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { BrokerSettings, EvidenceSettings } from './broker.settings';
import type { AddressedRecord } from './intake/parsed-record';

/** Names the point on a record's path at which a cancellation was looked for. */
type Stage = 'before_hydration' | 'before_start' | 'after_preflight' | 'before_publication' | 'after_upload';

/** Most servers answer a URL that is too long with 414, and Node answers it with 431. */
const URL_TOO_LONG = [414, 431];

/** Any step throws this once a cancelled flow has been cleaned up, so that nothing more is published for it. */
export class FlowCanceled extends Error {
  override readonly name = 'FlowCanceled';
}

/** Asks the tombstone and CP whether a flow is cancelled, since either may know it before the other. */
@Injectable()
export class CancellationChecks {
  constructor(
    private readonly cancellation: RunCancellation,
    private readonly features: FeatureSettings,
    private readonly settings: BrokerSettings,
    private readonly evidence: EvidenceSettings,
    private readonly launcher: WorkflowLauncher,
  ) {}

  /** An outage of the store holds a finished report for the evidence grace. After it, Temporal's word is enough. */
  async hasTombstone({ sender: { runId }, logger }: AddressedRecord): Promise<boolean> {
    try {
      return await this.cancellation.hasTombstone(runId);
    } catch (error) {
      const run = hasErrorCode(error, 'artifact_store_unavailable') && (await this.launcher.find(runId));
      // A run without a delivery is from a release whose cancellations left no marker.
      if (!run || !run.memo.delivery || !this.evidence.isPastGrace(run.closedAt)) throw error;
      logger.warn('tombstone_unreadable');
      return run.status === 'canceled' || this.cancellation.hasMarker(runId);
    }
  }

  /**
   * Returns only when neither a tombstone nor CP says that the flow is cancelled. If CP is silent, it throws.
   * A read of the tombstone costs a trip to the store, so a step that fetches and stores nothing may leave it out.
   */
  async check(record: AddressedRecord, stage: Stage, { readTombstone = true } = {}): Promise<void> {
    if (await this.isCanceled(record, readTombstone)) await this.abandon(record, stage);
  }

  /** Repeats the clean-up, since this record may have stored objects after the cancellation's own had ended. */
  async abandon({ sender, signal, logger }: AddressedRecord, seenAt: Stage | 'run'): Promise<never> {
    const { cleanup, deleted_objects } = await this.cancellation.cleanUp(sender.runId, signal);
    logger.info('flow_run_canceled', { seen_at: seenAt, cleanup, deleted_objects });
    throw new FlowCanceled();
  }

  private async isCanceled(record: AddressedRecord, readTombstone: boolean): Promise<boolean> {
    if (readTombstone) return (await this.hasTombstone(record)) || this.askControlPlane(record);
    try {
      return await this.askControlPlane(record);
    } catch (error) {
      // A cancellation command is the way out for a record about which CP never answers.
      if (await this.hasTombstone(record)) return true;
      throw error;
    }
  }

  private async askControlPlane({ sender, signal, logger }: AddressedRecord): Promise<boolean> {
    if (!this.features.CONTROL_PLANE_FENCE_URL || sender.hasOverlongId) return false;
    const url = new URL(this.features.CONTROL_PLANE_FENCE_URL);
    url.searchParams.set('tenant_id', sender.tenantId);
    url.searchParams.set('request_id', sender.requestId);
    try {
      const response = await fetch(url, {
        headers: { authorization: `Bearer ${this.settings.CONTROL_PLANE_FENCE_TOKEN ?? ''}` },
        redirect: 'manual',
        signal: AbortSignal.any([
          signal,
          AbortSignal.timeout(this.settings.CONTROL_PLANE_FENCE_TIMEOUT_SECONDS * 1000),
        ]),
      });
      const body = await response.text();
      const canceled = response.status === 200 ? memberAt(JSON.parse(body), 'canceled') : undefined;
      if (typeof canceled === 'boolean') return canceled;
      if (URL_TOO_LONG.includes(response.status)) {
        logger.error('control_plane_fence_url_too_long', {
          status: response.status,
          url_bytes: url.href.length,
        });
      }
      throw new CisError('control_plane_fence_unavailable', { qualifier: `http_${response.status}` });
    } catch (cause) {
      throw cause instanceof CisError ? cause : new CisError('control_plane_fence_unavailable', { cause });
    }
  }
}
