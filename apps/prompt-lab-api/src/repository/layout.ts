/** Each folder has one subfolder a snapshot, but for `purging` and `records`. */
export const FOLDERS = {
  /** The revisions of the summary. No chat content. */
  index: 'index',
  /** The prepared content, and the records that are purged with it. */
  data: 'data',
  /** The descriptor and the private input of a preparation that is not acknowledged yet. */
  recovery: 'recovery',
  /** Marks, named `<id>.<random>`, while a purge is unfinished. */
  purging: 'purging',
  /** A mark for good, so that the id is never used again. */
  purged: 'purged',
  /** The collections that belong to no snapshot. */
  records: 'records',
} as const;
