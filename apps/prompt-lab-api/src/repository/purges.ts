import { CisError } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import { Documents, type Path } from './documents';
import { FOLDERS, markOf } from './layout';

/** The one way in which anything leaves the repository, other than a finished recovery. */
@Injectable()
export class Purges {
  constructor(private readonly documents: Documents) {}

  async isPurged(id: string): Promise<boolean> {
    return (await this.documents.read(markOf('purged', id))) !== undefined;
  }

  unfinished(): Promise<string[]> {
    return this.documents.names([FOLDERS.purging]);
  }

  /** Marks before it erases, so that a purge which is cut short is taken up again. The summary stays. */
  async eraseContent(id: string): Promise<void> {
    await this.documents.create(markOf('purging', id), {});
    await this.documents.create(markOf('purged', id), {});
    await this.documents.erase([FOLDERS.data, id]);
    await this.documents.erase([FOLDERS.recovery, id]);
  }

  eraseSummary(id: string): Promise<void> {
    return this.documents.erase([FOLDERS.index, id]);
  }

  finish(id: string): Promise<void> {
    return this.documents.erase([FOLDERS.purging, id]);
  }

  /** Looks after it has written: a purge either finds the new document, or is found by it. */
  async createUnlessPurged(id: string, path: Path, value: object): Promise<boolean> {
    const outcome = this.documents.create(path, value);
    await Promise.allSettled([outcome]);
    if (!(await this.isPurged(id))) return outcome;
    await this.eraseContent(id);
    await this.eraseSummary(id);
    throw new CisError('not_found');
  }
}
