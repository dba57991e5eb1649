import { hasErrorCode } from '@cis/contracts/core';
import type { Snapshot } from '@cis/prompt-lab-contract';
import { errorFields, Logger } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { SnapshotContent } from '../snapshots/snapshot-content';
import { Documents } from './documents';
import { FOLDERS } from './layout';
import { Purges } from './purges';

const [PENDING, FINAL] = ['1', '2'];
const PARALLEL_READS = 16;

/** A snapshot has two revisions, pending and final. Whoever writes one first decides it for good. */
@Injectable()
export class SnapshotRepository {
  /** A revision never changes, so a listing reads only those that it has not seen. */
  private readonly revisions = new LRUCache<string, Snapshot>({ max: 10_000 });

  constructor(
    private readonly documents: Documents,
    private readonly purges: Purges,
    private readonly logger: Logger,
  ) {}

  /**
   * Returns the snapshot as it then stands. The content is written first, so that a usable snapshot always
   * has it.
   */
  async append(snapshot: Snapshot, content?: SnapshotContent): Promise<Snapshot> {
    const id = snapshot.snapshot_id;
    if (content) await this.purges.createUnlessPurged(id, [FOLDERS.data, id, 'content'], content);
    const revision = snapshot.status === 'pending' ? PENDING : FINAL;
    const created = await this.purges.createUnlessPurged(id, [FOLDERS.index, id, revision], snapshot);
    return created ? snapshot : ((await this.find(id)) ?? snapshot);
  }

  async find(id: string): Promise<Snapshot | undefined> {
    return (
      (await this.documents.read<Snapshot>([FOLDERS.index, id, FINAL])) ??
      this.documents.read<Snapshot>([FOLDERS.index, id, PENDING])
    );
  }

  content(id: string): Promise<SnapshotContent | undefined> {
    return this.documents.read([FOLDERS.data, id, 'content']);
  }

  /** Deletes the content that an earlier attempt stored for a snapshot which then failed. */
  discardContent(id: string): Promise<void> {
    return this.documents.erase([FOLDERS.data, id]);
  }

  /** Lists the snapshots, newest first. */
  async list(): Promise<Snapshot[]> {
    const paths = await this.documents.list([FOLDERS.index]);
    const latest = new Map(paths.map(([id = '', revision = '']) => [id, revision]));
    const snapshots = await pLimit(PARALLEL_READS).map(latest, ([id, revision]) =>
      this.revision(id, revision),
    );
    return snapshots
      .filter((snapshot) => snapshot !== undefined)
      .sort((left, right) => right.created_at.localeCompare(left.created_at));
  }

  /** Gives each snapshot's tenant, or undefined if none of its revisions can be read. */
  async owners(): Promise<Map<string, string | undefined>> {
    const paths = await this.documents.list([FOLDERS.index]);
    const owners = new Map<string, string | undefined>();
    await pLimit(PARALLEL_READS).map(
      Map.groupBy(paths, ([id = '']) => id),
      async ([id, revisions]) => {
        let owner: string | undefined;
        for (const [, revision = ''] of revisions.toReversed())
          owner ??= (await this.revision(id, revision))?.tenant_id;
        owners.set(id, owner);
      },
    );
    return owners;
  }

  /** One damaged summary must not hide the others. */
  private async revision(id: string, revision: string): Promise<Snapshot | undefined> {
    const key = `${id}/${revision}`;
    try {
      const snapshot = this.revisions.get(key) ?? (await this.documents.read([FOLDERS.index, id, revision]));
      this.revisions.set(key, snapshot);
      return snapshot;
    } catch (error) {
      if (!hasErrorCode(error, 'prompt_lab_record_unreadable')) throw error;
      this.logger.error('prompt_lab_snapshot_unreadable', { snapshot_id: id, ...errorFields(error) });
      return undefined;
    }
  }
}
