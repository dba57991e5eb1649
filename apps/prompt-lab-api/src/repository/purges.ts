import { randomUUID } from 'node:crypto';
import { CisError } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import { Documents, type Path } from './documents';
import { FOLDERS } from './layout';

const purgedMarkOf = (id: string): Path => [FOLDERS.purged, id, 'mark'];
const idOf = (mark: string) => mark.replace(/\..*/, '');

/** Removes a snapshot from the repository for good, including what a late writer adds. */
@Injectable()
export class Purges {
  constructor(private readonly documents: Documents) {}

  async isPurged(id: string): Promise<boolean> {
    return (await this.documents.read(purgedMarkOf(id))) !== undefined;
  }

  async unfinished(): Promise<string[]> {
    return [...new Set((await this.documents.names([FOLDERS.purging])).map(idOf))];
  }

  /** Lists the unfinished purges that may be this tenant's, which includes those whose marks name no tenant. */
  async unfinishedOf(tenantId: string): Promise<string[]> {
    const ids = new Set<string>();
    const foreign = new Set<string>();
    for (const mark of await this.documents.names([FOLDERS.purging])) {
      const stored = await this.documents.read<{ tenant_id?: string }>([FOLDERS.purging, mark, 'mark']);
      if (stored) ((stored.tenant_id ?? tenantId) === tenantId ? ids : foreign).add(idOf(mark));
    }
    return [...ids].filter((id) => !foreign.has(id));
  }

  /** A writer that overlapped a purge may have died before it could delete the document that it wrote. */
  async scheduleLeftovers(): Promise<void> {
    const purged = new Set(await this.documents.names([FOLDERS.purged]));
    for (const folder of [FOLDERS.data, FOLDERS.notes])
      for (const id of await this.documents.names([folder])) if (purged.has(id)) await this.schedule(id);
  }

  /** Asks for one more pass. The mark is new each time, so that a pass which is under way cannot remove it. */
  async schedule(id: string, tenant_id?: string): Promise<string> {
    const mark = `${id}.${randomUUID()}`;
    await this.documents.create([FOLDERS.purging, mark, 'mark'], { tenant_id });
    return mark;
  }

  /**
   * Marks the snapshot before erasing its content, so that an interrupted purge is resumed. The summary
   * stays. Returns the marks that this pass covers.
   */
  async eraseContent(id: string, tenantId?: string): Promise<string[]> {
    const marks = (await this.documents.names([FOLDERS.purging])).filter((mark) => idOf(mark) === id);
    if (marks.length === 0) marks.push(await this.schedule(id, tenantId));
    await this.documents.create(purgedMarkOf(id), {});
    await this.documents.erase([FOLDERS.data, id]);
    await this.documents.erase([FOLDERS.notes, id]);
    await this.documents.erase([FOLDERS.recovery, id]);
    return marks;
  }

  eraseSummary(id: string): Promise<void> {
    return this.documents.erase([FOLDERS.index, id]);
  }

  async finish(marks: string[]): Promise<void> {
    for (const mark of marks) await this.documents.erase([FOLDERS.purging, mark]);
  }

  /**
   * Checks for a purge before writing, since a crash could keep it from deleting the document again. It
   * checks again afterwards, so that either a concurrent purge finds the document or this finds the purge.
   */
  async createUnlessPurged(id: string, path: Path, value: object): Promise<boolean> {
    if (await this.isPurged(id)) throw new CisError('not_found');
    const outcome = this.documents.create(path, value);
    await Promise.allSettled([outcome]);
    if (!(await this.isPurged(id))) return outcome;
    await this.schedule(id);
    await this.eraseContent(id);
    await this.eraseSummary(id);
    throw new CisError('not_found');
  }
}
