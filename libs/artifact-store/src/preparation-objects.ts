import { parseJson } from '@cis/contracts';
import { CisError, type FlowArtifactRef, memberAt } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import { ArtifactStore } from './artifact-store';
import { type ArtifactScope, runPrefix } from './layout';
import { RunEraser } from './run-eraser';
import { CAPS } from './split-objects';

const KIND = 'prompt_lab_preparation';

const OBJECTS = {
  context: { folder: 'prompt_lab_context', schema: 'wardian.prompt-lab-context.v1' },
  prepared: { folder: 'prompt_lab_preparation', schema: 'wardian.prompt-lab-prepared.v1' },
};

type ObjectName = keyof typeof OBJECTS;

const invalid = (check: string) => new CisError('prompt_lab_artifact_invalid', { qualifier: check });

/** Stores a Prompt Lab preparation's objects while it runs. The preparation's id is the scope's `run_id`. */
@Injectable()
export class PreparationObjects {
  constructor(
    private readonly store: ArtifactStore,
    private readonly eraser: RunEraser,
  ) {}

  write(
    name: ObjectName,
    scope: ArtifactScope,
    value: object,
    signal: AbortSignal,
  ): Promise<FlowArtifactRef> {
    const { folder, schema } = OBJECTS[name];
    const body = Buffer.from(JSON.stringify({ schema, preparation_id: scope.run_id, value }));
    return this.store.write({ kind: KIND, folder, scope, body }, { signal, ...CAPS });
  }

  /** The error's qualifier names the check that failed. */
  async read(name: ObjectName, scope: ArtifactScope, ref: unknown, signal: AbortSignal): Promise<unknown> {
    const { folder, schema } = OBJECTS[name];
    let stored: unknown;
    try {
      const authorized = this.store.authorize(ref, { kind: KIND, folder, scope, allowUnsigned: true });
      stored = parseJson(await this.store.read(authorized, { signal, ...CAPS }), Infinity);
    } catch (error) {
      if (!(error instanceof CisError) || error.transient) throw error;
      throw invalid(/^ref\.(\w+)$/.exec(error.details[0]?.path ?? '')?.[1] ?? error.code);
    }
    if (memberAt(stored, 'schema') !== schema) throw invalid('schema');
    if (memberAt(stored, 'preparation_id') !== scope.run_id) throw invalid('preparation_id');
    return memberAt(stored, 'value');
  }

  /**
   * Deletes by prefix. That covers every reference that `read` accepts, an upload whose reference
   * was lost in a crash, and the audit copies of the preparation's media results.
   */
  async release(preparationId: string, signal: AbortSignal): Promise<void> {
    const prefixes = [
      ...Object.values(OBJECTS).map(({ folder }) => runPrefix(KIND, preparationId, folder)),
      runPrefix('media_processed', preparationId),
      // The attachments of an export lie here.
      runPrefix('flow_run_payload', preparationId),
    ];
    const { complete } = await this.eraser.eraseBelow(prefixes, signal);
    if (!complete) throw new CisError('prompt_lab_cleanup_failed');
  }
}
