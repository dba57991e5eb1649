import type { Labels } from '@cis/evaluation';
import type { SnapshotLabels } from '@cis/prompt-lab-contract';
import { Injectable } from '@nestjs/common';
import { Documents } from './documents';
import { FOLDERS } from './layout';
import { Purges } from './purges';

const labelsOf = (snapshotId: string) => [FOLDERS.notes, snapshotId, 'labels'];
const membershipOf = (snapshotId: string, setId: string) => [FOLDERS.notes, snapshotId, 'sets', setId];

/** Stores what people add to a snapshot: its labels, and its place in sets. Both are purged with it. */
@Injectable()
export class Notes {
  constructor(
    private readonly documents: Documents,
    private readonly purges: Purges,
  ) {}

  async labels(snapshotId: string): Promise<SnapshotLabels> {
    const revision = Math.max(0, ...(await this.documents.names(labelsOf(snapshotId))).map(Number));
    const path = [...labelsOf(snapshotId), String(revision)];
    return { revision, ...(revision > 0 && (await this.documents.read<{ labels?: Labels }>(path))) };
  }

  /** Returns false when that revision is taken. */
  saveLabels(snapshotId: string, { revision, labels }: SnapshotLabels): Promise<boolean> {
    return this.purges.createUnlessPurged(snapshotId, [...labelsOf(snapshotId), String(revision)], {
      labels,
    });
  }

  async join(snapshotId: string, setId: string): Promise<void> {
    await this.purges.createUnlessPurged(snapshotId, membershipOf(snapshotId, setId), {});
  }

  leave(snapshotId: string, setId: string): Promise<void> {
    return this.documents.remove(membershipOf(snapshotId, setId));
  }

  /** Gives the ids of each set's snapshots. */
  async members(): Promise<Map<string, string[]>> {
    const paths = (await this.documents.list([FOLDERS.notes])).filter(([, kind]) => kind === 'sets');
    const bySet = Map.groupBy(paths, ([, , setId = '']) => setId);
    return new Map([...bySet].map(([setId, own]) => [setId, own.map(([snapshotId = '']) => snapshotId)]));
  }
}
