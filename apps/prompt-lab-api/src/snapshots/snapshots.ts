import { internalIntentDigest } from '@cis/contracts';
import { CisError, hasErrorCode } from '@cis/contracts/core';
import type { Snapshot, SnapshotList, SnapshotProgress } from '@cis/prompt-lab-contract';
import { Lifecycle, pause, Quiesce } from '@cis/runtime';
import { progressOf } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { validate as isUuid } from 'uuid';
import type { Submission } from '../intake/envelope-intake';
import { Rendering } from '../intake/rendering';
import { LabSettings } from '../lab.settings';
import { Preparations } from '../preparation/preparations';
import { SnapshotWorkflows } from '../preparation/snapshot-workflows';
import { Purges } from '../repository/purges';
import { SnapshotRepository } from '../repository/snapshot-repository';
import type { Range } from './browsing';
import { SNAPSHOT_FLOW, type SnapshotContent, withAllMedia } from './snapshot-content';
import { SnapshotSummaries } from './snapshot-summaries';
import { countsOf, snapshotIdOf, subjectOf } from './summary';

const POLL_INTERVAL_MS = 250;
/** A person looks at few snapshots at a time, and each may be large. */
const CACHED_CONTENTS = 3;

export interface Wait {
  ms: number;
  signal?: AbortSignal;
}

/** Undefined stands for the internal token, which acts for every tenant. */
type Tenant = string | undefined;

const isVisible = (snapshot: Snapshot, tenant: Tenant) =>
  tenant === undefined || snapshot.tenant_id === tenant;

/**
 * Serves callers' operations on snapshots. Another tenant's snapshot, a purged one and a missing one look the
 * same.
 */
@Injectable()
export class Snapshots {
  private readonly contents = new LRUCache<string, SnapshotContent>({
    max: CACHED_CONTENTS,
    // Entries expire so that a purge through another replica also empties this one's memory.
    ttl: 5 * 60_000,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: (id) => this.repository.content(id),
  });

  constructor(
    private readonly repository: SnapshotRepository,
    private readonly purges: Purges,
    private readonly preparations: Preparations,
    private readonly workflows: SnapshotWorkflows,
    private readonly summaries: SnapshotSummaries,
    private readonly rendering: Rendering,
    private readonly settings: LabSettings,
    private readonly quiesce: Quiesce,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Joins the snapshot that this request already has in that version. A purged version is passed over. */
  async prepare(submission: Submission, askedVersion: number | 'latest', wait: Wait): Promise<Snapshot> {
    if (this.quiesce.active || this.lifecycle.stopping.aborted) throw new CisError('service_quiesced');
    const { envelope, attachments } = submission;
    const { tenant_id, request_id } = envelope;
    const { flow } = submission.request;
    const privacy_decision = this.rendering.privacyFor(envelope);
    const digest =
      internalIntentDigest(tenant_id, withAllMedia(submission.request, flow)) + (attachments?.digest ?? '');
    const version = await this.versionOf(tenant_id, digest, askedVersion);
    const snapshot_id = snapshotIdOf(tenant_id, digest, version);

    const request = withAllMedia(submission.request, SNAPSHOT_FLOW);
    const pending: Snapshot = {
      snapshot_id,
      version,
      status: 'pending',
      tenant_id,
      request_id,
      source_flow: flow,
      ...subjectOf(submission.request),
      created_at: new Date().toISOString(),
      counts: countsOf(request),
      report_model_calls: 0,
    };
    const input = { context: { request, rendering: this.rendering.pin(request) }, privacy_decision };
    const snapshot =
      (await this.repository.find(snapshot_id)) ??
      (await this.preparations.submit(pending, input, attachments?.files));
    return this.summaries.completed(await this.follow(snapshot, wait));
  }

  /** Gives the first version from the one asked for that is not purged. `latest` looks on for the highest that exists. */
  async versionOf(tenantId: string, digest: string, asked: number | 'latest'): Promise<number> {
    let highest: number | undefined;
    for (let version = asked === 'latest' ? 1 : asked; ; version++) {
      const id = snapshotIdOf(tenantId, digest, version);
      if (await this.purges.isPurged(id)) continue;
      if (asked !== 'latest' || !(await this.repository.find(id))) return highest ?? version;
      highest = version;
    }
  }

  async find(id: string, tenant: Tenant, wait: Wait = { ms: 0 }): Promise<Snapshot> {
    return this.summaries.completed(await this.follow(await this.stored(id, tenant), wait));
  }

  async list(tenant: Tenant, { offset, limit }: Range): Promise<SnapshotList> {
    const listed = (await this.visibleTo(tenant)).filter(({ shipped }) => !shipped);
    const page = listed.slice(offset, offset + limit).map((snapshot) => this.summaries.completed(snapshot));
    return { snapshots: await Promise.all(page), total: listed.length };
  }

  /** Lists the summaries as they are stored, newest first. */
  async visibleTo(tenant: Tenant): Promise<Snapshot[]> {
    return (await this.repository.list()).filter((snapshot) => isVisible(snapshot, tenant));
  }

  async content(id: string, tenant: Tenant): Promise<SnapshotContent> {
    return this.contentOf(await this.find(id, tenant));
  }

  async progress(id: string, tenant: Tenant): Promise<SnapshotProgress> {
    const snapshot = await this.find(id, tenant);
    if (snapshot.status === 'failed') return { snapshot };
    if (snapshot.status === 'pending') return { snapshot, media: await this.workflows.progress(id) };
    return { snapshot, media: (await this.contentOf(snapshot)).media.map(progressOf) };
  }

  /** Returns false while the snapshot's workflow is still ending. The recovery loop then finishes the purge. */
  async purge(id: string, tenant: Tenant): Promise<boolean> {
    const snapshot = await this.stored(id, tenant).catch((error: unknown) => {
      // A damaged summary names no tenant, and must not keep its chats from being erased.
      if (tenant !== undefined || !hasErrorCode(error, 'prompt_lab_record_unreadable')) throw error;
      return undefined;
    });
    return this.erase(id, snapshot?.tenant_id);
  }

  /** Purges without asking whose the snapshot is, or whether it has a summary. `owner` is its tenant, if known. */
  erase(id: string, owner: Tenant): Promise<boolean> {
    this.contents.delete(id);
    return this.preparations.purge(id, owner);
  }

  private async stored(id: string, tenant: Tenant): Promise<Snapshot> {
    const snapshot = isUuid(id) ? await this.repository.find(id) : undefined;
    if (!snapshot || !isVisible(snapshot, tenant)) throw new CisError('not_found');
    return snapshot;
  }

  private async contentOf({ snapshot_id, status }: Snapshot): Promise<SnapshotContent> {
    if (status === 'pending' || status === 'failed') throw new CisError('prompt_lab_snapshot_unusable');
    const content = await this.contents.fetch(snapshot_id);
    if (!content) throw new CisError('not_found');
    return content;
  }

  /** Advances the snapshot at least once. When the wait ends, the step under way and the workflow go on. */
  private async follow(known: Snapshot, { ms, signal }: Wait): Promise<Snapshot> {
    const id = known.snapshot_id;
    if (known.status !== 'pending') return this.advance(id);
    const untilMs = Date.now() + ms;
    const over = new AbortController();
    const interrupted = AbortSignal.any([over.signal, this.lifecycle.stopping, ...(signal ? [signal] : [])]);
    const timeout = pause(this.settings.CIS_PROMPT_LAB_RESULT_POLL_TIMEOUT_SECONDS * 1000, interrupted).then(
      () => over.abort(),
    );
    try {
      while (!interrupted.aborted) {
        const latest = await Promise.race([timeout, this.advance(id)]);
        if (latest && (latest.status !== 'pending' || Date.now() >= untilMs)) return latest;
        await pause(POLL_INTERVAL_MS, interrupted);
      }
      return known;
    } finally {
      over.abort();
    }
  }

  private async advance(id: string): Promise<Snapshot> {
    const snapshot = await this.preparations.advance(id);
    if (!snapshot) throw new CisError('not_found');
    return snapshot;
  }
}
