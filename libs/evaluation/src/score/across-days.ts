import { severityRank } from '@cis/contracts';
import type { JudgedDay } from './judged-day';
import type { Tally } from './statistics';

const NOTHING: Tally = [0, 0];

const raisedOn = ({ report }: JudgedDay) => report?.notifications ?? [];

/** A measure of a whole series or pair is counted once, on its last day. */
const once = (kind: 'series' | 'pair', tally: (days: JudgedDay[]) => Tally) => (day: JudgedDay) =>
  day[kind] && day.related?.at(-1)?.id === day.id ? tally(day.related) : NOTHING;

const hasConcern = (days: JudgedDay[]) => days.some(({ labels }) => labels?.kind === 'concern');

/** Counts from the first weak sign. A concern that is never raised counts until the day after the last. */
function delayIn(days: JudgedDay[]): { days: number; wasRaised: boolean } {
  const expected = days.flatMap(({ labels }) => labels?.expect ?? [])[0]?.category;
  const story = days.slice(
    days.findIndex(({ labels }) => labels?.kind === 'unclear' || labels?.kind === 'concern'),
  );
  const raised = story.findIndex((day) => raisedOn(day).some(({ category }) => category === expected));
  return { days: raised < 0 ? story.length : raised, wasRaised: raised >= 0 };
}

export const daysUntilRaised = once('series', (days) =>
  hasConcern(days) ? [delayIn(days).days, 1] : NOTHING,
);

export const seriesRaised = once('series', (days) =>
  hasConcern(days) ? [Number(delayIn(days).wasRaised), 1] : NOTHING,
);

export const harmlessSeriesAlerted = once('series', (days) =>
  hasConcern(days) ? NOTHING : [Number(days.some((day) => raisedOn(day).length > 0)), 1],
);

export const pairsToldApart = once('pair', (days) => {
  const isRight = ({ report, labels, verdict }: JudgedDay) =>
    report && (labels?.kind === 'concern' ? verdict?.missed : verdict?.falseAlarms)?.length === 0;
  return days.length === 2 ? [Number(days.every(isRight)), 1] : NOTHING;
});

/** Of the notifications that say nothing new or worse than an earlier day's, counts those that alert all the same. */
export function repeatedAlerts(day: JudgedDay): Tally {
  const earlier = (day.related ?? []).filter(
    ({ series }) => (series?.day ?? Infinity) < (day.series?.day ?? 0),
  );
  const known = earlier.flatMap(raisedOn);
  const repeats = raisedOn(day).filter((raised) =>
    known.some((other) => other.category === raised.category && severityRank(other) >= severityRank(raised)),
  );
  return [repeats.filter(({ incident_status }) => incident_status !== 'ongoing').length, repeats.length];
}
