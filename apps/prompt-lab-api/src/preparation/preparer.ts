import { AttachmentObjects, Bucket, PreparationObjects } from '@cis/artifact-store';
import { CisError, type RunScope } from '@cis/contracts/core';
import { LauncherSettings, scopeAt } from '@cis/launcher';
import type { Snapshot } from '@cis/prompt-lab-contract';
import { Lifecycle } from '@cis/runtime';
import { type Attachment, withMediaUrls } from '@cis/whatsapp-export';
import { type PreparationContext, type PreparedInputs, snapshotWorkflowInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { LabSettings } from '../lab.settings';
import type { RecoveryInput } from '../repository/recoveries';
import { contentOf, type SnapshotContent } from '../snapshots/snapshot-content';
import { SnapshotWorkflows } from './snapshot-workflows';

/** The workflow may start late, after a quiesce or an outage. */
const URL_MARGIN_SECONDS = 86_400;

/** A workflow's failure is final, even under a code that would otherwise mean "try again". */
export type Outcome = SnapshotContent | CisError;

/** The scope leaves out the envelope's request id, since envelopes with different ones may share a snapshot. */
const scopeOf = ({ snapshot_id, tenant_id }: Snapshot): RunScope =>
  scopeAt({ runId: snapshot_id, tenantId: tenant_id, requestId: snapshot_id });

/** Builds the input of a preparation's workflow, and reads its output. */
@Injectable()
export class Preparer {
  constructor(
    private readonly workflows: SnapshotWorkflows,
    private readonly objects: PreparationObjects,
    private readonly bucket: Bucket,
    private readonly settings: LabSettings,
    private readonly budgets: LauncherSettings,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Stores an export's attachments until `release`, and gives their messages the URLs from which workers fetch them. */
  async withUploads(id: string, input: RecoveryInput, attachments: Attachment[]): Promise<RecoveryInput> {
    const objects = new AttachmentObjects(this.bucket, id);
    const seconds = this.settings.CIS_PROMPT_LAB_WORKFLOW_EXECUTION_TIMEOUT_SECONDS + URL_MARGIN_SECONDS;
    const urls = new Map<string, string>();
    for (const attachment of attachments) {
      // A damaged one gets no URL, and so counts as unread.
      const bytes = await attachment.read();
      if (!bytes) continue;
      await objects.write(attachment.messageId, bytes, this.lifecycle.stopping);
      urls.set(attachment.messageId, await objects.signedUrl(attachment.messageId, seconds));
    }
    return { ...input, context: { ...input.context, request: withMediaUrls(input.context.request, urls) } };
  }

  async start(snapshot: Snapshot, { context, privacy_decision }: RecoveryInput): Promise<void> {
    const scope = scopeOf(snapshot);
    const frame = {
      ...scope,
      privacy_decision,
      context_ref: await this.objects.write('context', scope, context, this.lifecycle.stopping),
      limits: {
        activity_input_bytes: this.budgets.TEMPORAL_ACTIVITY_INPUT_SAFE_BYTES,
        media_result_bytes: this.budgets.TEMPORAL_MEDIA_ACTIVITY_RESULT_SAFE_BYTES,
        media_items_per_wave: this.budgets.MEDIA_MAX_ITEMS_PER_CHUNK,
      },
    };
    await this.workflows.start(
      snapshotWorkflowInput(frame, context.request, this.budgets.TEMPORAL_WORKFLOW_INPUT_SAFE_BYTES),
    );
  }

  /**
   * Reads the outcome of a closed workflow. Its own failure is returned before any object is read, so that a
   * store error cannot hide it.
   */
  async collect(snapshot: Snapshot): Promise<Outcome> {
    const result = await this.workflows.result(snapshot.snapshot_id);
    if (result instanceof CisError) return result;
    const read = (name: 'context' | 'prepared', ref: unknown) =>
      this.objects.read(name, scopeOf(snapshot), ref, this.lifecycle.stopping);
    const prepared = 'prepared' in result ? result.prepared : await read('prepared', result.prepared_ref);
    const context = await read('context', result.context_ref);
    return contentOf(context as Required<PreparationContext>, prepared as PreparedInputs);
  }

  release(id: string): Promise<void> {
    return this.objects.release(id, this.lifecycle.stopping);
  }
}
