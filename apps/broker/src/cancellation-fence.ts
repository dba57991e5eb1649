import { CisError, memberAt } from '@cis/contracts/core';
import { RunCancellation } from '@cis/launcher';
import { FeatureSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { BrokerSettings } from './broker.settings';
import type { AddressedDelivery } from './delivery';

export type Checkpoint =
  'before_hydration' | 'before_start' | 'after_preflight' | 'before_publication' | 'after_upload';

/** URI Too Long, and Request Header Fields Too Large, which is Node's word for the same. */
const URL_TOO_LONG = [414, 431];

/** Thrown from any step once a flow is seen cancelled and has been cleaned up. Nothing more is published for it. */
export class FlowCanceled extends Error {
  override readonly name = 'FlowCanceled';
}

@Injectable()
export class CancellationFence {
  constructor(
    private readonly cancellation: RunCancellation,
    private readonly features: FeatureSettings,
    private readonly settings: BrokerSettings,
  ) {}

  hasTombstone({ sender }: AddressedDelivery): Promise<boolean> {
    return this.cancellation.hasTombstone(sender.runId);
  }

  /**
   * Returns only when neither a tombstone nor CP says that the flow is cancelled. No answer is not a "no".
   * A read of the tombstone costs a trip to the store, so a step that fetches and stores nothing may leave it out.
   */
  async pass(
    delivery: AddressedDelivery,
    checkpoint: Checkpoint,
    { readTombstone = true } = {},
  ): Promise<void> {
    if (await this.isCanceled(delivery, readTombstone)) await this.abandon(delivery, checkpoint);
  }

  /** Repeats the clean-up, since this record may have stored objects after the cancellation's own had ended. */
  async abandon({ sender, record, logger }: AddressedDelivery, seenAt: Checkpoint | 'run'): Promise<never> {
    const { cleanup, deleted_objects } = await this.cancellation.cleanUp(sender.runId, record.signal);
    logger.info('flow_run_canceled', { seen_at: seenAt, cleanup, deleted_objects });
    throw new FlowCanceled();
  }

  private async isCanceled(delivery: AddressedDelivery, readTombstone: boolean): Promise<boolean> {
    if (readTombstone) return (await this.hasTombstone(delivery)) || this.askControlPlane(delivery);
    try {
      return await this.askControlPlane(delivery);
    } catch (error) {
      // A cancellation command is the way out for a record that the fence never answers.
      if (await this.hasTombstone(delivery)) return true;
      throw error;
    }
  }

  private async askControlPlane({ sender, record, logger }: AddressedDelivery): Promise<boolean> {
    if (!this.features.CONTROL_PLANE_FENCE_URL || sender.hasOverlongId) return false;
    const url = new URL(this.features.CONTROL_PLANE_FENCE_URL);
    url.searchParams.set('tenant_id', sender.tenantId);
    url.searchParams.set('request_id', sender.requestId);
    try {
      const response = await fetch(url, {
        headers: { authorization: `Bearer ${this.settings.CONTROL_PLANE_FENCE_TOKEN ?? ''}` },
        redirect: 'manual',
        signal: AbortSignal.any([
          record.signal,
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
