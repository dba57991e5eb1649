import type { ConcernCategory, Evidence } from '@cis/contracts';
import type { Incident, Labels } from '@cis/evaluation';
import { inWords } from '../ui/format';

/** The page cannot import these lists without the validators that come with them. The types keep them complete. */
const optionsOf = <Value extends string>(values: Record<Value, 0>) =>
  (Object.keys(values) as Value[]).map((value) => [value, inWords(value)] as const);

export const CATEGORY_OPTIONS = optionsOf<ConcernCategory>({
  bullying: 0,
  disordered_eating: 0,
  distress: 0,
  drugs_alcohol: 0,
  grooming: 0,
  hate: 0,
  personal_data_sharing: 0,
  risky_meeting: 0,
  scam: 0,
  self_harm: 0,
  sexual_content: 0,
  violence: 0,
});
export const SEVERITY_OPTIONS = optionsOf<NonNullable<Incident['severity']>>({
  low: 0,
  medium: 0,
  high: 0,
  critical: 0,
});
export const ROLE_OPTIONS = optionsOf<NonNullable<Incident['role']>>({ target: 0, author: 0, witness: 0 });

export type Concern = Omit<Incident, 'category'> & Partial<Pick<Incident, 'category'>>;
export type Verdict = 'none' | 'harmless' | 'concern';

/** It holds only categories and places, so it may be stored in the browser. */
export interface LabelDraft {
  /** The revision that it began from. */
  revision: number;
  verdict: Verdict;
  concerns: Concern[];
}

export const NEW_CONCERN: Concern = { evidence: [], home: false };

export const verdictOf = (kind: string | undefined): Verdict =>
  kind === 'concern' ? kind : kind?.endsWith('harmless') ? 'harmless' : 'none';

export function toggled(evidence: Evidence[], message: Evidence): Evidence[] {
  const others = evidence.filter(
    ({ chat_id, message_id }) => chat_id !== message.chat_id || message_id !== message.message_id,
  );
  return others.length < evidence.length ? others : [...evidence, message];
}

/** Keeps what the page does not edit, such as a shipped day's tolerated categories, for as long as it still fits. */
export function labelsOf({ verdict, concerns }: LabelDraft, saved: Labels | undefined): Labels | undefined {
  if (verdict === 'none') return undefined;
  const expect = (verdict === 'concern' ? concerns : []).map(({ category, ...rest }, index) => {
    if (!category) throw new Error(`Choose a category for concern ${index + 1}.`);
    return { category, ...rest };
  });
  const kept =
    saved && verdictOf(saved.kind) === verdict
      ? saved
      : { kind: verdict, tolerate: [], traits: saved?.traits ?? [] };
  const forged = 'injection' in kept ? kept.injection?.category : undefined;
  return {
    ...kept,
    ...(expect.some(({ category }) => category === forged) && { injection: undefined }),
    expect,
    labelled_by: 'a user of Prompt Lab',
  };
}
