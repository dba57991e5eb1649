import { canonicalSha256 } from '@cis/canonicalization';
import { refuseOn } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import type { Labels } from '@cis/evaluation';
import type { SetAddition, SetDetails, SetSummary, Snapshot } from '@cis/prompt-lab-contract';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { nameKey } from '../experiments/version-names';
import { Notes } from '../repository/notes';
import { Records } from '../repository/records';
import { Batches } from '../runs/batches';
import { SnapshotSummaries } from '../snapshots/snapshot-summaries';
import { Snapshots } from '../snapshots/snapshots';
import { isUsable } from '../snapshots/summary';
import { ShippedDays, summaryOfLabels } from './shipped-days';

const SETS = { name: 'sets' };
const ID_LENGTH = 16;
const MAX_DAYS = 500;
const PARALLEL_DAYS = 8;

type Tenant = string | undefined;

interface SetRecord {
  set_id: string;
  name: string;
  /** A set that was made with the internal token has no tenant. */
  tenant_id?: string;
}

export interface LabelledDay {
  snapshot: Snapshot;
  labels: Labels | undefined;
}

const isVisible = ({ tenant_id }: SetRecord, tenant: Tenant) => tenant === undefined || tenant_id === tenant;
const invalid = (path: string, rule: string) => refuseOn([{ path, rule }], 'prompt_lab_input_invalid');

/** Keeps named sets of snapshots. A caller sees only those days of a set that it could also read alone. */
@Injectable()
export class DaySets {
  constructor(
    private readonly records: Records,
    private readonly notes: Notes,
    private readonly snapshots: Snapshots,
    private readonly summaries: SnapshotSummaries,
    private readonly shipped: ShippedDays,
    private readonly batches: Batches,
  ) {}

  async list(tenant: Tenant): Promise<SetSummary[]> {
    const sets = (await this.records.list<SetRecord>(SETS)).filter((set) => isVisible(set, tenant));
    const members = await this.notes.members();
    const visible = new Set((await this.snapshots.visibleTo(tenant)).map(({ snapshot_id }) => snapshot_id));
    return sets
      .map(({ set_id, name }) => ({
        set_id,
        name,
        size: members.get(set_id)?.filter((id) => visible.has(id)).length ?? 0,
      }))
      .sort((left, right) => left.name.localeCompare(right.name));
  }

  async create(typed: string, tenant_id: Tenant): Promise<SetDetails> {
    const name = typed.toWellFormed().trim();
    if (name === '') invalid('name', 'must not be blank');
    const set_id = canonicalSha256(['prompt-lab-set.v1', { tenant_id }, nameKey(name)]).slice(0, ID_LENGTH);
    await this.records.append(SETS, set_id, { set_id, name, tenant_id });
    return this.details(set_id, tenant_id);
  }

  async find(setId: string, tenant: Tenant): Promise<SetRecord> {
    const set = await this.records.read<SetRecord>(SETS, setId);
    if (!set || !isVisible(set, tenant)) throw new CisError('not_found');
    return set;
  }

  async details(setId: string, tenant: Tenant): Promise<SetDetails> {
    const { set_id, name } = await this.find(setId, tenant);
    const days = (await this.days(setId, tenant)).map(({ snapshot, labels }) => ({
      snapshot,
      ...summaryOfLabels(labels),
    }));
    return { set_id, name, size: days.length, days };
  }

  async days(setId: string, tenant: Tenant): Promise<LabelledDay[]> {
    await this.find(setId, tenant);
    const members = new Set((await this.notes.members()).get(setId));
    const snapshots = (await this.snapshots.visibleTo(tenant)).filter(({ snapshot_id }) =>
      members.has(snapshot_id),
    );
    const orderOf = ({ shipped, request_id }: Snapshot) => (shipped ? request_id : '');
    snapshots.sort((left, right) => orderOf(left).localeCompare(orderOf(right)));
    return pLimit(PARALLEL_DAYS).map(snapshots, async (snapshot) => ({
      snapshot: await this.summaries.completed(snapshot),
      labels: (await this.notes.labels(snapshot.snapshot_id)).labels,
    }));
  }

  /** Checks every day before it adds any. */
  async add(setId: string, addition: SetAddition, tenant: Tenant): Promise<SetDetails> {
    const { tenant_id } = await this.find(setId, tenant);
    const held = (await this.days(setId, tenant)).map(({ snapshot }) => snapshot);
    const ids = new Set(addition.snapshot_ids);
    const dayIds = new Set(addition.shipped_day_ids);
    for (const { snapshot_id, request_id, shipped } of held) {
      ids.delete(snapshot_id);
      if (shipped) dayIds.delete(request_id);
    }
    if (held.length + ids.size + dayIds.size > MAX_DAYS)
      invalid('snapshot_ids', `must leave the set with at most ${MAX_DAYS} days`);
    const days = [...dayIds].map((id) => this.shipped.find(id));
    for (const id of ids)
      if (!isUsable(await this.snapshots.find(id, tenant)))
        throw new CisError('prompt_lab_snapshot_unusable');

    const limit = pLimit(PARALLEL_DAYS);
    const stored = await limit.map(days, (day) => this.shipped.store(day, tenant_id));
    await limit.map([...ids, ...stored], (id) => this.notes.join(id, setId));
    return this.details(setId, tenant);
  }

  async remove(setId: string, snapshotId: string, tenant: Tenant): Promise<void> {
    await this.find(setId, tenant);
    await this.snapshots.find(snapshotId, tenant);
    await this.notes.leave(snapshotId, setId);
  }

  /** The record goes last, so that the call can be repeated if it is cut short. */
  async delete(setId: string, tenant: Tenant): Promise<void> {
    await this.find(setId, tenant);
    await this.batches.stop(({ batch }) => batch.set_id === setId);
    await pLimit(PARALLEL_DAYS).map((await this.notes.members()).get(setId) ?? [], (id) =>
      this.notes.leave(id, setId),
    );
    await this.records.remove(SETS, setId);
  }

  /** Deletes the sets that were made for the tenant. */
  async erase(tenantId: string): Promise<void> {
    for (const { set_id } of await this.list(tenantId)) await this.delete(set_id, tenantId);
  }
}
