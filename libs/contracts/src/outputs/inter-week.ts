import { Field, OPTIONAL } from '../schema/field';
import { CONCERN_CATEGORIES, type ConcernCategory, Finding } from './notification';
import { ReportOutput } from './report-output';

export const TREND_DIRECTIONS = ['steady', 'new', 'improving', 'worsening'] as const;

export class Trend extends Finding {
  @Field.text('A short headline.')
  title!: string;

  @Field.choice('The concern that it follows. Absent for an everyday trend.', CONCERN_CATEGORIES, OPTIONAL)
  category?: ConcernCategory;

  @Field.choice('Where it is heading.', TREND_DIRECTIONS)
  direction!: (typeof TREND_DIRECTIONS)[number];

  @Field.text('What changed over the period.')
  description!: string;
}

export class InterWeekOutput extends ReportOutput {
  @Field.objects('What changed or lasted over the period.', Trend)
  trends!: Trend[];
}
