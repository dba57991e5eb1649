import { Closed, Field, OPTIONAL } from '@cis/contracts';
import { IDEMPOTENCY_KEY, type Operation } from './operation';
import { SetScorecard } from './scorecards';
import { Snapshot } from './snapshots';

@Closed()
export class SetDraft {
  @Field.id('What people call it.', { maxLength: 80 })
  name!: string;
}

export class SetSummary extends SetDraft {
  @Field.id('Derived from its name and its tenant.')
  set_id!: string;

  @Field.count('Its days.')
  size!: number;
}

export class SetList {
  @Field.objects('In the order of their names.', SetSummary)
  sets!: SetSummary[];
}

export class LabelSummary {
  @Field.text('`concern`, `hard_harmless`, `harmless` or `unclear`. Absent: it has no labels.', OPTIONAL)
  kind?: string;

  @Field.texts('The categories that a report must raise.')
  categories!: string[];
}

export class SetDay extends LabelSummary {
  @Field.object('The day.', Snapshot)
  snapshot!: Snapshot;
}

export class SetDetails extends SetSummary {
  @Field.objects('The prepared snapshots first, then the shipped days.', SetDay)
  days!: SetDay[];
}

export class ShippedDay extends LabelSummary {
  @Field.id('Its id in `cis eval`.')
  day_id!: string;

  @Field.text('The language of its chats.')
  language!: string;
}

export class ShippedDayList {
  @Field.objects('All are invented and model-labelled.', ShippedDay)
  days!: ShippedDay[];
}

@Closed()
export class SetAddition {
  @Field.texts('Snapshots that are ready or degraded.', OPTIONAL)
  snapshot_ids?: string[];

  @Field.texts('Shipped days.', OPTIONAL)
  shipped_day_ids?: string[];
}

@Closed()
export class SetRunOrder {
  @Field.texts('The versions to run, once on each day.')
  version_ids!: string[];

  @Field.flag('Also runs a version on the days that it has answered.', OPTIONAL)
  again?: boolean;
}

export class VersionEstimate {
  @Field.id('The version.')
  version_id!: string;

  @Field.count('The days that it would be run on.')
  runs!: number;

  @Field.count('Of all those runs, counted in `o200k_base`.')
  input_tokens!: number;

  @Field.count("From the model's earlier answers in this set, or else 1,000 a run.")
  output_tokens!: number;

  @Field.number('In dollars. Absent if no price is known.', OPTIONAL)
  cost?: number;

  @Field.choice('Where the price comes from.', ['provider', 'earlier_runs', 'free'], OPTIONAL)
  priced_by?: 'provider' | 'earlier_runs' | 'free';
}

export class SetEstimate {
  @Field.objects('In the order of the versions.', VersionEstimate)
  versions!: VersionEstimate[];
}

export class SetBatch {
  @Field.id('Names one order.')
  batch_id!: string;

  @Field.texts('The versions that it runs.')
  version_ids!: string[];

  @Field.timestamp('When it was asked for.')
  created_at!: string;

  @Field.count('Its runs.')
  runs!: number;

  @Field.count('Those that have ended.')
  ended!: number;
}

export class SetProgress {
  @Field.objects('The orders that have unfinished runs.', SetBatch)
  batches!: SetBatch[];
}

const SET = '/sets/{set_id}';
const problems = { 404: 'There is no such set, snapshot or version.' };

export const SET_OPERATIONS: Operation[] = [
  {
    method: 'get',
    path: '/shipped-days',
    operationId: 'listShippedDays',
    summary: 'List the labelled days that ship with CIS',
    answers: { 200: ['The days.', ShippedDayList] },
  },
  {
    method: 'get',
    path: '/sets',
    operationId: 'listSets',
    summary: 'List the sets',
    answers: { 200: ['The sets.', SetList] },
  },
  {
    method: 'post',
    path: '/sets',
    operationId: 'createSet',
    summary: 'Create a set',
    body: SetDraft,
    answers: { 201: ['The set. A name that is in use gives the set that has it.', SetDetails] },
  },
  {
    method: 'get',
    path: SET,
    operationId: 'getSet',
    summary: 'Read a set with its days',
    answers: { 200: ['The set.', SetDetails] },
    problems,
  },
  {
    method: 'delete',
    path: SET,
    operationId: 'deleteSet',
    summary: 'Stop the runs of a set and delete it. Its snapshots keep their labels and runs',
    answers: { 204: ['It is gone.'] },
    problems,
  },
  {
    method: 'post',
    path: `${SET}/days`,
    operationId: 'addDays',
    summary: 'Add snapshots and shipped days to a set',
    body: SetAddition,
    answers: { 200: ['The set.', SetDetails] },
    problems: { ...problems, 409: 'A snapshot is pending or failed.' },
  },
  {
    method: 'delete',
    path: `${SET}/days/{snapshot_id}`,
    operationId: 'removeDay',
    summary: 'Take a day out of a set',
    answers: { 204: ['It is not in the set.'] },
    problems,
  },
  {
    method: 'post',
    path: `${SET}/estimate`,
    operationId: 'estimateSetRuns',
    summary: 'Estimate what an order would cost, and call no model',
    body: SetRunOrder,
    answers: { 200: ['The estimate.', SetEstimate] },
    problems,
  },
  {
    method: 'post',
    path: `${SET}/runs`,
    operationId: 'startSetRuns',
    summary: 'Run versions on the days of a set that they have not answered',
    headers: IDEMPOTENCY_KEY,
    body: SetRunOrder,
    answers: { 202: ['The new order, or none if nothing is left to run.', SetProgress] },
    problems: { ...problems, 429: 'Too many runs are unfinished.' },
  },
  {
    method: 'get',
    path: `${SET}/runs`,
    operationId: 'getSetProgress',
    summary: 'Follow the runs over a set',
    answers: { 200: ['The unfinished orders.', SetProgress] },
    problems,
  },
  {
    method: 'post',
    path: `${SET}/runs/stop`,
    operationId: 'stopSetRuns',
    summary: 'Stop the unfinished runs over a set',
    query: { batch_id: { description: 'Stops only the runs of this order.', schema: { type: 'string' } } },
    answers: { 204: ['They are stopping.'] },
    problems,
  },
  {
    method: 'get',
    path: `${SET}/scorecard`,
    operationId: 'getScorecard',
    summary: 'Score versions side by side, as `cis eval` does',
    query: {
      version_ids: {
        description: 'Separated by commas. The others are compared with the first.',
        schema: { type: 'string' },
      },
    },
    answers: { 200: ['The scorecard.', SetScorecard] },
    problems,
  },
];
