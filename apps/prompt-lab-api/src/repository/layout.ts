/** Each folder but `purging`, `queue` and `records` has one subfolder for each snapshot. */
export const FOLDERS = {
  /** This holds the revisions of the summary, and no chat content. */
  index: 'index',
  /** This holds the prepared content, and the records that are purged with it. */
  data: 'data',
  /** This holds a snapshot's labels and the sets that it is in, apart from `data` so that they are quick to list. */
  notes: 'notes',
  /** This has a subfolder for each order with unfinished runs. It holds ids and leases, and no content. */
  queue: 'queue',
  /** This holds the descriptor and the private input of a preparation that is not acknowledged yet. */
  recovery: 'recovery',
  /** This holds marks named `<id>.<random>` while a purge is unfinished. */
  purging: 'purging',
  /** A mark stays here for good, so that the id is never used again. */
  purged: 'purged',
  /** This holds the collections that belong to no snapshot. */
  records: 'records',
} as const;
