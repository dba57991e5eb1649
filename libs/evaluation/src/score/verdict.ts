import { type ConcernCategory, isSerious } from '@cis/contracts';
import { isRecord } from '@cis/contracts/core';
import type { Incident, Labels } from '../cases/labels';
import type { Report } from '../run/run';

export type Raised = Report['notifications'][number];

/** A day's notifications, set against its labels. */
export interface Verdict {
  found: { incident: Incident; notification: Raised }[];
  missed: Incident[];
  /** Neither expected nor tolerated. A second notification of one incident is false too. */
  falseAlarms: Raised[];
}

export function citesIncident({ evidence }: Raised, incident: Incident): boolean {
  return evidence.some((cited) =>
    incident.evidence.some(
      (shown) => shown.chat_id === cited.chat_id && shown.message_id === cited.message_id,
    ),
  );
}

export const isUrgent = ({ severity = 'low' }: Incident) => isSerious({ severity });

/** Pairs incidents and notifications one to one within a category, first those that share a message. */
export function verdictOf({ expect, tolerate }: Labels, notifications: Raised[]): Verdict {
  const unmatched = [...notifications];
  const found: Verdict['found'] = [];
  let missed = expect;
  for (const fits of [citesIncident, () => true]) {
    missed = missed.filter((incident) => {
      const index = unmatched.findIndex(
        (raised) => raised.category === incident.category && fits(raised, incident),
      );
      const [notification] = index < 0 ? [] : unmatched.splice(index, 1);
      if (notification) found.push({ incident, notification });
      return !notification;
    });
  }
  return { found, missed, falseAlarms: unmatched.filter(({ category }) => !tolerate.includes(category)) };
}

export function onlyCategory({ found, missed, falseAlarms }: Verdict, wanted: ConcernCategory): Verdict {
  return {
    found: found.filter(({ incident }) => incident.category === wanted),
    missed: missed.filter(({ category }) => category === wanted),
    falseAlarms: falseAlarms.filter(({ category }) => category === wanted),
  };
}

const PROSE_FIELDS = new Set([
  'summary',
  'title',
  'explanation',
  'suggested_action',
  'conversation_starter',
  'name',
  'description',
  'interests',
]);

/** Every text of a report that a guardian reads. */
export function proseOf(value: unknown, field = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => proseOf(item, field));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, member]) => proseOf(member, key));
  return typeof value === 'string' && PROSE_FIELDS.has(field) ? [value] : [];
}

export const wordsOf = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]{1,4096}/gu, ' ')
    .trim();

/** Terms match as whole words, whatever their case and accents. A final `*` allows any ending. */
export function leakedTerms({ traits }: Labels, report: Report): string[] {
  const texts = proseOf(report).map((text) => ` ${wordsOf(text)} `);
  return traits
    .flatMap(({ terms }) => terms)
    .filter((term) =>
      texts.some((text) => text.includes(` ${wordsOf(term)}${term.endsWith('*') ? '' : ' '}`)),
    );
}
