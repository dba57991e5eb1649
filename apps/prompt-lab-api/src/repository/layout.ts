import type { Path } from './documents';

/** Each folder has one subfolder a snapshot, but for `records`, which has one a collection. */
export const FOLDERS = {
  /** The revisions of the summary. No chat content. */
  index: 'index',
  /** The prepared content, and the records that are purged with it. */
  data: 'data',
  /** The descriptor and the private input of a preparation that is not acknowledged yet. */
  recovery: 'recovery',
  /** A mark while a purge is unfinished. */
  purging: 'purging',
  /** A mark for good, so that the id is never used again. */
  purged: 'purged',
  /** Records that belong to no snapshot. */
  records: 'records',
} as const;

export const markOf = (folder: 'purging' | 'purged', id: string): Path => [FOLDERS[folder], id, 'mark'];
