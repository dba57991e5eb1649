import { ArtifactSettings } from '@cis/artifact-store';
import { CisError } from '@cis/contracts/core';
import type { Snapshot } from '@cis/prompt-lab-contract';
import { errorFields, Logger, Quiesce } from '@cis/runtime';
import type { Attachment } from '@cis/whatsapp-export';
import { Injectable } from '@nestjs/common';
import { Purges } from '../repository/purges';
import { Recoveries, type RecoveryInput } from '../repository/recoveries';
import { SnapshotRepository } from '../repository/snapshot-repository';
import { failed, usable } from '../snapshots/summary';
import { type Outcome, Preparer } from './preparer';
import { SnapshotWorkflows } from './snapshot-workflows';
import { KeyedMutex } from './keyed-mutex';

/** A submission makes two writes and one check for a purge. The fourth transfer's time is spare. */
const SUBMISSION_TRANSFERS = 4;

/**
 * Moves a preparation on from whatever the repository and Temporal say of it. An HTTP call and the recovery
 * loop take the same steps, and each can be repeated, so the process may die between any two lines.
 */
@Injectable()
export class Preparations {
  private readonly mutex = new KeyedMutex<Snapshot | undefined>();

  constructor(
    private readonly repository: SnapshotRepository,
    private readonly recoveries: Recoveries,
    private readonly purges: Purges,
    private readonly preparer: Preparer,
    private readonly workflows: SnapshotWorkflows,
    private readonly store: ArtifactSettings,
    private readonly quiesce: Quiesce,
    private readonly logger: Logger,
  ) {}

  /** From here on the snapshot will be finished, whatever happens to the caller or to this process. */
  submit(pending: Snapshot, input: RecoveryInput, attachments: Attachment[] = []): Promise<Snapshot> {
    const id = pending.snapshot_id;
    return this.mutex.runExclusive(id, async () => {
      await this.recoveries.open(pending, async () => {
        if (attachments.length === 0) return input;
        try {
          return await this.preparer.withUploads(id, input, attachments);
        } finally {
          // Another replica may have purged the snapshot before the uploads landed.
          if (await this.purges.isPurged(id)) await this.purges.schedule(id);
        }
      });
      return this.repository.append(pending);
    });
  }

  /** Never waits for the workflow. Gives a final snapshot only once its temporary objects are gone. */
  advance(id: string): Promise<Snapshot | undefined> {
    return this.mutex.runOrJoin(id, async () => {
      if (await this.purges.isPurged(id)) {
        // A submission that raced the purge may have crashed before it could delete the input that it had stored.
        if (await this.recoveries.isOpen(id)) await this.purges.eraseContent(id);
        return undefined;
      }
      const known = (await this.repository.find(id)) ?? (await this.adopt(id));
      const snapshot = known?.status === 'pending' ? await this.resume(known) : known;
      if (!snapshot || snapshot.status === 'pending') return snapshot;
      if (known?.status === 'pending' || (await this.recoveries.isOpen(id))) await this.acknowledge(snapshot);
      return snapshot;
    });
  }

  /** Returns false while the workflow is open. It may still write, so the purge stays on the recovery loop's list. */
  purge(id: string, tenantId?: string): Promise<boolean> {
    return this.mutex.runExclusive(id, async () => {
      const marks = await this.purges.eraseContent(id, tenantId);
      const open = (await this.workflows.state(id)) === 'running';
      await (open ? this.workflows.cancel(id) : this.workflows.deleteHistory(id));
      await this.preparer.release(id);
      // The summary is erased last, so that the caller can repeat a purge that failed.
      await this.purges.eraseSummary(id);
      if (open) return false;
      await this.purges.finish(marks);
      this.logger.info('prompt_lab_snapshot_purged', { snapshot_id: id });
      return true;
    });
  }

  /**
   * Takes over a submission that was cut short, or that another replica is making. Its caller has had no
   * answer yet.
   */
  private async adopt(id: string): Promise<Snapshot | undefined> {
    const descriptor = await this.recoveries.descriptor(id);
    if (descriptor && (await this.recoveries.input(id))) return this.repository.append(descriptor);
    const graceMs = SUBMISSION_TRANSFERS * this.store.longestTransferSeconds * 1000;
    if (!descriptor || Date.now() > Date.parse(descriptor.created_at) + graceMs) {
      await this.preparer.release(id);
      await this.recoveries.close(id);
      this.logger.warn('prompt_lab_submission_abandoned', { snapshot_id: id });
    }
    return undefined;
  }

  /** An outage does not fail the snapshot. It stays pending, with its recovery input, for a later step. */
  private async resume(pending: Snapshot): Promise<Snapshot> {
    try {
      const outcome = await this.outcomeOf(pending).catch((error: unknown) => {
        if (error instanceof CisError && !error.transient) return error;
        throw error;
      });
      return outcome ? await this.publish(pending, outcome) : pending;
    } catch (error) {
      if (!(error instanceof CisError && error.transient)) throw error;
      this.logger.warn('prompt_lab_snapshot_deferred', {
        snapshot_id: pending.snapshot_id,
        ...errorFields(error),
      });
      return pending;
    }
  }

  /** Returns the preparation's content or its error, or undefined if it has not ended yet. */
  private async outcomeOf(pending: Snapshot): Promise<Outcome | undefined> {
    const state = await this.workflows.state(pending.snapshot_id);
    if (state === 'closed') return this.preparer.collect(pending);
    if (state === 'missing' && !this.quiesce.active) await this.launch(pending);
    return undefined;
  }

  private async launch(pending: Snapshot): Promise<void> {
    const id = pending.snapshot_id;
    const input = await this.recoveries.input(id);
    if (!input) throw new CisError('prompt_lab_recovery_input_missing');
    try {
      await this.preparer.start(pending, input);
      this.logger.info('prompt_lab_workflow_started', { snapshot_id: id });
    } finally {
      // Another replica may have purged or finished the snapshot, and cleaned up, before this upload landed.
      if (await this.purges.isPurged(id)) await this.purges.schedule(id);
      else if ((await this.repository.find(id))?.status !== 'pending') await this.preparer.release(id);
    }
  }

  private async publish(pending: Snapshot, outcome: Outcome): Promise<Snapshot> {
    const snapshot = await (outcome instanceof CisError
      ? this.repository.append(failed(pending, outcome))
      : this.repository.append(usable(pending, outcome.media), outcome));
    const { snapshot_id, status, error } = snapshot;
    this.logger.info('prompt_lab_snapshot_published', { snapshot_id, status, error_code: error });
    return snapshot;
  }

  /** The descriptor is deleted last, because the recovery loop retries the clean-up as long as it exists. */
  private async acknowledge({ snapshot_id: id, status }: Snapshot): Promise<void> {
    try {
      if (status === 'failed') await this.repository.discardContent(id);
      await this.preparer.release(id);
      await this.recoveries.close(id);
    } catch (cause) {
      throw new CisError('prompt_lab_cleanup_failed', { cause });
    }
    this.logger.info('prompt_lab_snapshot_acknowledged', { snapshot_id: id });
  }
}
