import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { CisError, memberAt } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import { BlobStore } from './blob-store';

const FORMAT = 'wardian.prompt-lab-record.v1';
const EXTENSION = '.json.gz';
const SEGMENT = /^[\w-][\w.-]{0,127}$/;

const gzip = promisify(zlib.gzip);
const gunzip = promisify(zlib.gunzip);

export type Path = readonly string[];

/** Parts come from URLs, and one that is no plain segment can name nothing here. */
function keyOf(path: Path): string {
  if (!path.every((part) => SEGMENT.test(part))) throw new CisError('not_found');
  return path.join('/');
}

/** Keeps JSON values in the blob store, each marked with the version of the format. */
@Injectable()
export class Documents {
  constructor(private readonly blobs: BlobStore) {}

  async create(path: Path, value: object): Promise<boolean> {
    return this.blobs.create(keyOf(path) + EXTENSION, await gzip(JSON.stringify({ format: FORMAT, value })));
  }

  async read<Value>(path: Path): Promise<Value | undefined> {
    const bytes = await this.blobs.read(keyOf(path) + EXTENSION);
    if (!bytes) return undefined;
    const stored = await gunzip(bytes)
      .then((text): unknown => JSON.parse(text.toString()))
      .catch(() => undefined);
    if (memberAt(stored, 'format') !== FORMAT) throw new CisError('prompt_lab_record_unreadable');
    return memberAt(stored, 'value') as Value;
  }

  /** Lists the paths below the folder, relative to it and sorted. Files that others put there are skipped. */
  async list(folder: Path): Promise<Path[]> {
    const keys = await this.blobs.list(`${keyOf(folder)}/`);
    return keys
      .filter((key) => key.endsWith(EXTENSION))
      .map((key) => key.slice(0, -EXTENSION.length))
      .sort()
      .map((key) => key.split('/'))
      .filter((path) => path.every((part) => SEGMENT.test(part)));
  }

  /** Lists the distinct names directly below the folder. */
  async names(folder: Path): Promise<string[]> {
    return [...new Set((await this.list(folder)).flatMap((path) => path.slice(0, 1)))];
  }

  async remove(path: Path): Promise<void> {
    await this.blobs.remove(keyOf(path) + EXTENSION);
  }

  async erase(folder: Path): Promise<void> {
    await this.blobs.erase(`${keyOf(folder)}/`);
  }
}
