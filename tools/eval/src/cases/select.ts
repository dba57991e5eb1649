import type { EvalCase } from '@cis/evaluation';
import { lotOf } from './everyday-chats';

export interface Selection {
  language?: string[];
  kind?: string[];
  /** Keeps the days that expect one of these. */
  category?: string[];
  id?: string[];
  /** The most days, series or pairs of each set. */
  sample?: number;
  seed: number;
}

const allows = (wanted: string[] | undefined, ...values: (string | undefined)[]) =>
  !wanted || wanted.some((value) => values.includes(value));

/** Shuffles each stratum and spreads it evenly, so that any first part holds each in its proportion. */
function interleave(cases: EvalCase[], seed: number): EvalCase[] {
  const strata = Map.groupBy(cases, ({ language, labels }) => `${language} ${labels?.kind ?? ''}`);
  return [...strata]
    .flatMap(([stratum, members]) =>
      members
        .map((member) => ({ member, lot: lotOf(seed, member.id) }))
        .sort((left, right) => left.lot - right.lot)
        .map(({ member }, place) => ({ member, position: (place + lotOf(seed, stratum)) / members.length })),
    )
    .sort((left, right) => left.position - right.position)
    .map(({ member }) => member);
}

const unitOf = ({ id, series, pair }: EvalCase) => series?.id ?? pair ?? id;

/**
 * The cases to run, in order, set by set. With one seed, a larger sample holds every smaller one. A series or a pair
 * is taken whole if any of its days is wanted.
 */
export function selectCases(cases: EvalCase[], selection: Selection): EvalCase[] {
  const wanted = cases.filter(
    ({ id, language, labels, series, pair }) =>
      allows(selection.id, id, series?.id, pair) &&
      allows(selection.language, language) &&
      allows(selection.kind, labels?.kind) &&
      allows(selection.category, ...(labels?.expect.map(({ category }) => category) ?? [])),
  );
  const units = Map.groupBy(cases, unitOf);
  const lastOfEach = new Map(wanted.map((each) => [unitOf(each), each])).values();
  return [...Map.groupBy(lastOfEach, ({ set }) => set).values()]
    .flatMap((members) => interleave(members, selection.seed).slice(0, selection.sample))
    .flatMap((member) => units.get(unitOf(member)) ?? []);
}
