import { ArtifactStore, isS3Error, type Tombstone, Tombstones } from '@cis/artifact-store';
import type { Keyring } from '@cis/canonicalization';
import { type CancellationReceipt, FLOW_CANCELLATION_RECEIPTS_V1 } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { RunCancellation } from '@cis/launcher';
import { FeatureSettings, Logger } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import type { AuthenticCommand } from './authenticate-command';

@Injectable()
export class Cancellations {
  constructor(
    private readonly cancellation: RunCancellation,
    private readonly store: ArtifactStore,
    private readonly tombstones: Tombstones,
    private readonly features: FeatureSettings,
    private readonly logger: Logger,
  ) {}

  /**
   * The order matters. The tombstone stops every publication, closing the id stops every writer,
   * and only then can an empty listing mean that nothing is left.
   */
  async carryOut(
    { command, runId }: AuthenticCommand,
    keys: Keyring,
    signal: AbortSignal,
  ): Promise<CancellationReceipt> {
    const { command_id, tenant_id, request_id } = command;
    const tombstone = await this.mark(
      runId,
      { tenant_id, request_id, canceled_at: new Date().toISOString() },
      signal,
    );
    const workflow = await this.cancellation.closeId(
      { runId, tenantId: tenant_id, requestId: request_id },
      signal,
    );
    const erasure = await this.cancellation.erase(runId, signal);

    const receipt = keys.sign({
      contract_version: FLOW_CANCELLATION_RECEIPTS_V1,
      command_id,
      tenant_id,
      request_id,
      run_id: runId,
      workflow,
      ...erasure,
      completed_at: new Date().toISOString(),
    } as const);
    if (receipt.cleanup === 'partial' && !tombstone.receipt) return receipt;

    // The first complete receipt stands. Another command for the same run gets its facts under its own id.
    const kept = tombstone.receipt ?? (await this.mark(runId, { receipt }, signal)).receipt ?? receipt;
    return kept.command_id === command_id && keys.verify(kept) ? kept : keys.sign({ ...kept, command_id });
  }

  private async mark(runId: string, tombstone: Tombstone, signal: AbortSignal): Promise<Tombstone> {
    if (!this.store.configured) return tombstone;
    return this.tombstones.write(runId, tombstone, signal).catch((error: unknown) => {
      // Without v2 emission the store may be read-only on purpose, and no retry would get the run stopped.
      if (this.features.FLOW_ARTIFACT_V2_EMIT_ENABLED || !isS3Error(memberAt(error, 'cause'), 'AccessDenied'))
        throw error;
      this.logger.error('cancellation_tombstone_refused', { run_id: runId });
      return tombstone;
    });
  }
}
