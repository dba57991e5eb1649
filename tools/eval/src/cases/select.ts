import { hash } from 'node:crypto';
import type { EvalCase } from './eval-case';

export interface Selection {
  language?: string[];
  kind?: string[];
  /** Keeps the days that expect one of these. */
  category?: string[];
  id?: string[];
  /** The most days of each set. */
  sample?: number;
  seed: number;
}

const allows = (wanted: string[] | undefined, ...values: (string | undefined)[]) =>
  !wanted || wanted.some((value) => values.includes(value));

/** Shuffles each stratum and spreads it evenly, so that any first part holds each in its proportion. */
function interleave(cases: EvalCase[], seed: number): EvalCase[] {
  const lotOf = (name: string) => hash('sha256', `${seed} ${name}`, 'buffer').readUIntBE(0, 6) / 2 ** 48;
  const strata = Map.groupBy(cases, ({ language, labels }) => `${language} ${labels?.kind ?? ''}`);
  return [...strata]
    .flatMap(([stratum, members]) =>
      members
        .map((member) => ({ member, lot: lotOf(member.id) }))
        .sort((left, right) => left.lot - right.lot)
        .map(({ member }, place) => ({ member, position: (place + lotOf(stratum)) / members.length })),
    )
    .sort((left, right) => left.position - right.position)
    .map(({ member }) => member);
}

/** The cases to run, in order, set by set. With one seed, a larger sample holds every smaller one. */
export function selectCases(cases: EvalCase[], selection: Selection): EvalCase[] {
  const wanted = cases.filter(
    ({ id, language, labels }) =>
      allows(selection.id, id) &&
      allows(selection.language, language) &&
      allows(selection.kind, labels?.kind) &&
      allows(selection.category, ...(labels?.expect.map(({ category }) => category) ?? [])),
  );
  return [...Map.groupBy(wanted, ({ set }) => set).values()].flatMap((members) =>
    interleave(members, selection.seed).slice(0, selection.sample),
  );
}
