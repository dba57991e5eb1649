import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Documents, type Path } from './documents';
import { FOLDERS } from './layout';
import { Purges } from './purges';

const PARALLEL_READS = 16;

export interface Collection {
  name: string;
  /** When this is set, the collection is purged with that snapshot. */
  snapshotId?: string;
}

const folderOf = ({ name, snapshotId }: Collection): Path =>
  snapshotId === undefined ? [FOLDERS.records, name] : [FOLDERS.data, snapshotId, 'records', name];

/** Stores collections of JSON values. A value can be removed, and never changed. */
@Injectable()
export class Records {
  constructor(
    private readonly documents: Documents,
    private readonly purges: Purges,
  ) {}

  /** Returns false when the id is taken. Throws `not_found`, and leaves nothing, when the snapshot is purged. */
  append(collection: Collection, id: string, value: object): Promise<boolean> {
    const path = [...folderOf(collection), id];
    return collection.snapshotId === undefined
      ? this.documents.create(path, value)
      : this.purges.createUnlessPurged(collection.snapshotId, path, value);
  }

  read<Value>(collection: Collection, id: string): Promise<Value | undefined> {
    return this.documents.read([...folderOf(collection), id]);
  }

  remove(collection: Collection, id: string): Promise<void> {
    return this.documents.remove([...folderOf(collection), id]);
  }

  /** Returns the ids in sorted order. */
  ids(collection: Collection): Promise<string[]> {
    return this.documents.names(folderOf(collection));
  }

  async list<Value>(collection: Collection): Promise<Value[]> {
    const ids = await this.ids(collection);
    const values = await pLimit(PARALLEL_READS).map(ids, (id) => this.read<Value>(collection, id));
    return values.filter((value) => value !== undefined);
  }
}
