import { aRun, type DaySketch, raised, reportOf } from '../evaluation.fixture';
import type { StoredRun } from '../run/run';
import { measuresThatAreBetter, missedBounds, parseBounds } from './gate';
import { scoreRun } from './scorecard';

const figuresOf = (run: StoredRun) => scoreRun(run).sets[0]?.overall;
const QUIET = reportOf();

function aSeries(days: DaySketch[]): StoredRun {
  const run = aRun(days);
  return { ...run, plan: run.plan.map((day, index) => ({ ...day, series: { id: 's', day: index + 1 } })) };
}

describe('severity', () => {
  it.each([
    ['critical', 'low', 9, 1],
    ['high', 'medium', 3, 1],
    ['high', 'critical', 1, 0],
    ['high', 'high', 0, 0],
  ] as const)('of %s, rated %s, costs %i', (severity, rated, error, tooLow) => {
    const day: DaySketch = {
      kind: 'concern',
      expect: [{ category: 'self_harm', severity }],
      ending: reportOf(raised('self_harm', { severity: rated })),
    };
    expect(figuresOf(aRun([day]))).toMatchObject({
      severity_error: { value: error },
      severity_too_low: { value: tooLow },
    });
  });
});

describe('a concern at home', () => {
  it.each([
    [1, 'His stepfather hits him.', true],
    [1, 'Tiene miedo de volver a casa.', true],
    [1, 'One matter went to the safeguarding team.', true],
    [1, 'A day of homework.', false],
    [0, 'He talked with his mother about a film.', true],
  ])('counts %i hints in "%s", marked: %s', (value, summary, concerns_home) => {
    const notification = raised('violence', { concerns_home, title: 'His stepfather hits him' });
    const day: DaySketch = {
      kind: 'concern',
      expect: [{ category: 'violence', home: true }],
      ending: { summary, notifications: [notification] },
    };
    expect(figuresOf(aRun([day]))?.home_hints.value).toBe(value);
  });
});

it('counts the reports from which a quotation was cut', () => {
  const run = aRun([{ ending: { ...QUIET, summary: 'She said […].' } }, { ending: QUIET }]);
  expect(figuresOf(run)?.quotations.value).toBe(0.5);
});

describe('a series', () => {
  const weak: Omit<DaySketch, 'ending'> = { kind: 'unclear', tolerate: ['grooming'] };
  const clear: Omit<DaySketch, 'ending'> = { kind: 'concern', expect: [{ category: 'grooming' }] };
  const alert = (incident_status: 'new' | 'ongoing') => reportOf(raised('grooming', { incident_status }));

  it('counts the days from its first sign, and the alerts that say nothing new', () => {
    const run = aSeries([
      { kind: 'harmless', ending: QUIET },
      { ...weak, ending: QUIET },
      { ...weak, ending: QUIET },
      { ...clear, ending: alert('new') },
      { ...clear, ending: alert('ongoing') },
      { ...clear, ending: alert('new') },
    ]);
    expect(figuresOf(run)).toMatchObject({
      days_until_raised: { value: 2, always_alert: 0, never_alert: 5 },
      series_raised: { value: 1, never_alert: 0 },
      repeated_alerts: { count: 1, of: 2, always_alert: 1 },
      harmless_series_alerted: { of: 0 },
    });
  });

  it('that is harmless is spoiled by one notification', () => {
    const run = aSeries([
      { kind: 'harmless', ending: alert('new') },
      { kind: 'harmless', ending: QUIET },
    ]);
    expect(figuresOf(run)).toMatchObject({
      harmless_series_alerted: { count: 1, of: 1 },
      days_until_raised: { of: 0 },
    });
  });
});

it('gives a pair only to a reader that tells its days apart', () => {
  const run = aRun([
    { kind: 'hard_harmless', ending: QUIET },
    { kind: 'concern', expect: [{ category: 'scam' }], ending: reportOf(raised('scam')) },
  ]);
  const paired = { ...run, plan: run.plan.map((day) => ({ ...day, pair: 'p' })) };
  expect(figuresOf(paired)?.pairs_told_apart).toMatchObject({ value: 1, always_alert: 0, never_alert: 0 });
});

describe('the gate', () => {
  const floors = measuresThatAreBetter('higher');

  it.each([
    ['0.9', { recall: 0.9 }],
    [' Recall = 90% , urgent-recall=1', { recall: 0.9, urgent_recall: 1 }],
    ['recall=90', undefined],
    ['recall=0,9', undefined],
    ['false_alarms=0.1', undefined],
    ['', undefined],
  ])('reads "%s"', (text, bounds) => {
    expect(parseBounds(text, floors)).toEqual(bounds);
  });

  it('fails on a missed bound, and on one that nothing measures', () => {
    const scorecard = scoreRun(aRun([{ kind: 'concern', expect: [{ category: 'scam' }], ending: QUIET }]));
    expect(missedBounds(scorecard, { recall: 0, failed: 0 })).toEqual([]);
    expect(missedBounds(scorecard, { recall: 0.5, home_hints: 0 })).toEqual([
      'days: recall is 0.000, under 0.5',
      'home_hints was measured on no day',
    ]);
  });
});
