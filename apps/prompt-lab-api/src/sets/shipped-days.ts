import { canonicalSha256 } from '@cis/canonicalization';
import { CisError } from '@cis/contracts/core';
import type { EvalCase, Labels } from '@cis/evaluation';
import { shippedDays } from '@cis/evaluation/shipped-days';
import type { LabelSummary, ShippedDay, Snapshot } from '@cis/prompt-lab-contract';
import { Injectable } from '@nestjs/common';
import { Rendering } from '../intake/rendering';
import { withAliases } from '../labels/evidence';
import { Notes } from '../repository/notes';
import { SnapshotRepository } from '../repository/snapshot-repository';
import { SNAPSHOT_FLOW, underFlow } from '../snapshots/snapshot-content';
import { Snapshots } from '../snapshots/snapshots';
import { countsOf, snapshotIdOf, subjectOf, usable } from '../snapshots/summary';

const DEFAULT_TENANT = 'shipped-days';

export function summaryOfLabels(labels: Labels | undefined): LabelSummary {
  return { kind: labels?.kind, categories: [...new Set(labels?.expect.map(({ category }) => category))] };
}

/** Turns the days of `cis eval` into snapshots, so that they are read, run and purged like any other. */
@Injectable()
export class ShippedDays {
  private loaded: EvalCase[] | undefined;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly repository: SnapshotRepository,
    private readonly notes: Notes,
    private readonly rendering: Rendering,
  ) {}

  private get days(): EvalCase[] {
    return (this.loaded ??= shippedDays());
  }

  list(): ShippedDay[] {
    return this.days.map(({ id, language, labels }) => ({
      day_id: id,
      language,
      ...summaryOfLabels(labels),
    }));
  }

  find(dayId: string): EvalCase {
    const day = this.days.find(({ id }) => id === dayId);
    if (!day) throw new CisError('not_found');
    return day;
  }

  /** Gives the id of the tenant's snapshot of the day. Its media is already read, so it needs no preparation. */
  async store({ id: request_id, input, labels }: EvalCase, tenant_id = DEFAULT_TENANT): Promise<string> {
    const digest = canonicalSha256(['shipped-day', request_id, input, labels]);
    const version = await this.snapshots.versionOf(tenant_id, digest, 1);
    const snapshot_id = snapshotIdOf(tenant_id, digest, version);

    const { media_processed: media, features } = input;
    const request = underFlow(input.request, SNAPSHOT_FLOW);
    const content = {
      request,
      media,
      features,
      preview: this.rendering.preview(request, { media, features }),
    };
    const summary: Snapshot = {
      snapshot_id,
      version,
      status: 'pending',
      tenant_id,
      request_id,
      source_flow: input.request.flow,
      ...subjectOf(input.request),
      shipped: true,
      created_at: new Date().toISOString(),
      counts: countsOf(request),
      report_model_calls: 0,
    };
    // Neither write replaces an earlier one, so labels that somebody has changed stay.
    await this.repository.append(usable(summary, media), content);
    await this.notes.saveLabels(snapshot_id, { revision: 1, labels: labels && withAliases(labels, content) });
    return snapshot_id;
  }
}
