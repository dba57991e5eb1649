import { Field, OPTIONAL } from '@cis/contracts';

export class ScoreChange {
  @Field.text('This version minus the first, such as `+4.5 pt`.')
  change!: string;

  @Field.text('Its 95% interval.')
  interval!: string;

  @Field.text('Of a paired permutation test.')
  p!: string;

  @Field.choice('`unclear`: chance could explain it.', ['better', 'worse', 'unclear'])
  verdict!: 'better' | 'worse' | 'unclear';
}

export class ScoreCell {
  @Field.number('A share from 0 to 1, or a mean. Absent where there is nothing to count.', OPTIONAL)
  value?: number;

  @Field.text('The value as `cis eval` prints it.')
  text!: string;

  @Field.text('Its 95% interval.')
  interval!: string;

  @Field.count('What was counted.')
  count!: number;

  @Field.count('Out of how many.')
  of!: number;

  @Field.object('Absent for the first version.', ScoreChange, OPTIONAL)
  difference?: ScoreChange;
}

export class ScoreRow {
  @Field.text('The measure, category or language.')
  label!: string;

  @Field.choice('Which way is better.', ['higher', 'lower'])
  better!: 'higher' | 'lower';

  @Field.objects('One for each version.', ScoreCell)
  cells!: ScoreCell[];
}

export class ScoreTable {
  @Field.text('What its rows are.')
  title!: string;

  @Field.objects('Those with nothing to count are left out.', ScoreRow)
  rows!: ScoreRow[];
}

export class ChangedDay {
  @Field.id('The day.')
  snapshot_id!: string;

  @Field.choice('How this version did, against the first.', ['better', 'worse'])
  verdict!: 'better' | 'worse';

  @Field.text('The gravest way in which the two answers differ.')
  reason!: string;

  @Field.id("The first version's run.")
  baseline_run_id!: string;

  @Field.id("This version's run.")
  run_id!: string;
}

export class FailedDay {
  @Field.id('The day.')
  snapshot_id!: string;

  @Field.text('A code from the error catalogue.')
  code!: string;
}

export class ScoredVersion {
  @Field.id('The version.')
  version_id!: string;

  @Field.text('Its tokens, cost and time on the scored days.')
  spending!: string;

  @Field.objects('The scored days on which it gave no report.', FailedDay)
  failures!: FailedDay[];

  @Field.objects('Empty for the first version.', ChangedDay)
  changed_days!: ChangedDay[];
}

export class SetScorecard {
  @Field.count('The days that all of the versions have answered. Only these are scored.')
  scored_days!: number;

  @Field.texts('What to know before trusting the figures.')
  warnings!: string[];

  @Field.texts('Who labelled the days, and how the intervals are made.')
  methods!: string[];

  @Field.objects('In the order of the query.', ScoredVersion)
  versions!: ScoredVersion[];

  @Field.objects('The first is for all days.', ScoreTable)
  tables!: ScoreTable[];
}
