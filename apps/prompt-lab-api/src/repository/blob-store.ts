/** Stores bytes under slash-separated keys. A folder ends in a slash. Nothing is ever overwritten. */
export abstract class BlobStore {
  /** Stores all of the bytes durably, or none. Returns false when the key is taken. */
  abstract create(key: string, bytes: Buffer): Promise<boolean>;

  abstract read(key: string): Promise<Buffer | undefined>;

  /** Lists the keys at any depth below the folder, relative to it, in no order. */
  abstract list(folder: string): Promise<string[]>;

  /** Leaves nothing below the folder, old versions and unfinished writes included, or throws. */
  abstract erase(folder: string): Promise<void>;

  /** Does the same for one key. */
  abstract remove(key: string): Promise<void>;
}
