import type { IncomingHttpHeaders } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { refuseOn } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { type Labels, labelsSchema } from '@cis/evaluation';
import { Callers } from '@cis/http';
import { PROMPT_LAB_API_PATH, SnapshotLabels } from '@cis/prompt-lab-contract';
import { Body, Controller, Get, Headers, Param, Put } from '@nestjs/common';
import { bodyAs } from '../intake/bodies';
import { Notes } from '../repository/notes';
import type { SnapshotContent } from '../snapshots/snapshot-content';
import { Snapshots } from '../snapshots/snapshots';
import { withIds } from './evidence';

function checkedLabels(given: unknown, content: SnapshotContent): Labels {
  const { data, error } = labelsSchema.safeParse(given);
  if (!data) {
    const details = error.issues.map(({ path, message }) => ({
      path: ['labels', ...path].join('.'),
      rule: message,
    }));
    throw new CisError('prompt_lab_input_invalid', { details });
  }
  const unknown = withIds(data, content).expect.flatMap(({ evidence }, index) =>
    evidence.length === data.expect[index]?.evidence.length
      ? []
      : { path: `labels.expect.${index}.evidence`, rule: 'must name messages of this snapshot' },
  );
  refuseOn(unknown, 'prompt_lab_input_invalid');
  return data;
}

@Controller(`${PROMPT_LAB_API_PATH}/snapshots/:snapshot_id/labels`)
export class LabelsController {
  constructor(
    private readonly callers: Callers,
    private readonly snapshots: Snapshots,
    private readonly notes: Notes,
  ) {}

  @Get()
  async read(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
  ): Promise<SnapshotLabels> {
    await this.snapshots.find(id, this.callers.tenantOf(headers));
    return this.notes.labels(id);
  }

  @Put()
  async save(
    @Headers() headers: IncomingHttpHeaders,
    @Param('snapshot_id') id: string,
    @Body() body: Buffer | undefined,
  ): Promise<SnapshotLabels> {
    const content = await this.snapshots.content(id, this.callers.tenantOf(headers));
    const given = bodyAs(SnapshotLabels, body);
    const labels = given.labels ? checkedLabels(given.labels, content) : undefined;
    const next = { revision: given.revision + 1, labels };
    if ((await this.notes.labels(id)).revision === given.revision && (await this.notes.saveLabels(id, next)))
      return next;
    // A call that is repeated after a lost answer meets its own labels.
    const latest = await this.notes.labels(id);
    if (!isDeepStrictEqual(latest.labels, labels)) throw new CisError('prompt_lab_labels_changed');
    return latest;
  }
}
