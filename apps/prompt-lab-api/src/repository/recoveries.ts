import type { PrivacyDecision } from '@cis/contracts';
import type { Snapshot } from '@cis/prompt-lab-contract';
import type { PreparationContext } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { Documents } from './documents';
import { FOLDERS } from './layout';
import { Purges } from './purges';

/** This is all that is needed to start a preparation's workflow, and it holds the chats. */
export interface RecoveryInput {
  context: Required<PreparationContext>;
  privacy_decision: PrivacyDecision;
}

const descriptorOf = (id: string) => [FOLDERS.recovery, id, 'descriptor'];
const privateFolderOf = (id: string) => [FOLDERS.recovery, id, 'private'];

/**
 * Stores the preparations that are not acknowledged yet. The descriptor, which is the pending summary, is
 * written first and deleted last, so that stored chats can always be found and erased.
 */
@Injectable()
export class Recoveries {
  constructor(
    private readonly documents: Documents,
    private readonly purges: Purges,
  ) {}

  /** `inputOf` may store files, since the descriptor is there by then. */
  async open(descriptor: Snapshot, inputOf: () => Promise<RecoveryInput>): Promise<void> {
    const id = descriptor.snapshot_id;
    await this.documents.create(descriptorOf(id), descriptor);
    await this.purges.createUnlessPurged(id, [...privateFolderOf(id), 'input'], await inputOf());
  }

  ids(): Promise<string[]> {
    return this.documents.names([FOLDERS.recovery]);
  }

  async isOpen(id: string): Promise<boolean> {
    return (await this.documents.list([FOLDERS.recovery, id])).length > 0;
  }

  descriptor(id: string): Promise<Snapshot | undefined> {
    return this.documents.read(descriptorOf(id));
  }

  input(id: string): Promise<RecoveryInput | undefined> {
    return this.documents.read([...privateFolderOf(id), 'input']);
  }

  async close(id: string): Promise<void> {
    await this.documents.erase(privateFolderOf(id));
    await this.documents.erase([FOLDERS.recovery, id]);
  }
}
