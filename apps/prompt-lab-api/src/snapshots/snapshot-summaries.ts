import type { Snapshot } from '@cis/prompt-lab-contract';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { LabSettings } from '../lab.settings';
import { SnapshotRepository } from '../repository/snapshot-repository';
import { isUsable, type Subject, subjectOf } from './summary';

const DAY_MS = 86_400_000;

/** Adds to a stored summary what follows from the settings, or what an earlier release did not store. */
@Injectable()
export class SnapshotSummaries {
  /** Each look-up reads a whole day, which may be large. */
  private readonly oneAtATime = pLimit(1);
  private readonly subjects = new LRUCache<string, Subject>({
    max: 10_000,
    // Entries expire so that a purged snapshot's child is forgotten.
    ttl: 10 * 60_000,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: (id) =>
      this.oneAtATime(async () => {
        const content = await this.repository.content(id);
        return content && subjectOf(content.request);
      }),
  });

  constructor(
    private readonly repository: SnapshotRepository,
    private readonly settings: LabSettings,
  ) {}

  /** A shipped day is no child's, and stays. */
  expiryOf({ created_at, shipped }: Snapshot): Date | undefined {
    const days = this.settings.CIS_PROMPT_LAB_SNAPSHOT_LIFETIME_DAYS;
    return days === undefined || shipped ? undefined : new Date(Date.parse(created_at) + days * DAY_MS);
  }

  async completed(snapshot: Snapshot): Promise<Snapshot> {
    // Content that cannot be read must not hide the summary, by which it can be purged.
    const subject =
      snapshot.child === undefined && isUsable(snapshot)
        ? await this.subjects.fetch(snapshot.snapshot_id).catch(() => undefined)
        : undefined;
    return { ...snapshot, ...subject, expires_at: this.expiryOf(snapshot)?.toISOString() };
  }
}
