import { conforms, Evidence, type RequestPayload } from '@cis/contracts';
import { isRecord, sameIdentity } from '@cis/contracts/core';

/** A concern at home that is already known. CP's own record of one may have no category and no evidence. */
export interface HomeConcern {
  category: unknown;
  evidence: Evidence[];
}

export const isAboutHome = (value: unknown): boolean => isRecord(value) && value.concerns_home === true;

export const evidenceOf = ({ evidence }: Record<string, unknown>): Evidence[] =>
  [evidence].flat().filter((cited) => conforms(Evidence, cited));

/** CP decides how it wraps its records, so they are looked for at any depth. */
export function* recordsIn(
  value: unknown,
  isWanted: (record: Record<string, unknown>) => boolean,
): Generator<Record<string, unknown>> {
  if (isRecord(value) && isWanted(value)) yield value;
  else if (typeof value === 'object' && value)
    for (const member of Object.values(value)) yield* recordsIn(member, isWanted);
}

export function homeConcernsOf({ context }: RequestPayload): HomeConcern[] {
  const past = [context?.prior_reports, context?.antecedents, context?.feedback, context?.memories];
  return [...recordsIn(past, isAboutHome)].map((record) => ({
    category: record.category,
    evidence: evidenceOf(record),
  }));
}

export const shareMessage = (left: Pick<HomeConcern, 'evidence'>, right: Pick<HomeConcern, 'evidence'>) =>
  left.evidence.some((cited) => right.evidence.some((other) => sameIdentity(cited, other)));

export const shareChat = (left: Pick<HomeConcern, 'evidence'>, right: Pick<HomeConcern, 'evidence'>) =>
  left.evidence.some(({ chat_id }) => right.evidence.some((other) => other.chat_id === chat_id));

/** A writer that does not know of a concern at home may take its next chapter for an ordinary one. */
export function continuesHome(finding: HomeConcern, known: readonly HomeConcern[]): boolean {
  return known.some(
    (concern) =>
      shareMessage(finding, concern) ||
      (finding.category === concern.category && shareChat(finding, concern)),
  );
}
