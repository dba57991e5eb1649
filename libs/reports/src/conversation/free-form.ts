import { isRecord } from '@cis/contracts/core';
import type { CleanText } from './untrusted-text';

const ID_KEY = /(?:^|_)(?:j|l|uu)?ids?$|^ID$|[a-z]Ids?$/;
const PHONE_KEY = /phone|tel[eé]fon|celular|m[oó](?:vil|bile)|whatsapp|msisdn/i;

export interface FreeFormRules {
  clean: CleanText;
  /** The alias of the chat or person with this id, if there is one. */
  aliasOf: (id: string) => string | undefined;
}

/** A number is a statistic or a time, unless its key says that it is a phone. */
function cleanNumber(value: number, key: string, clean: CleanText): number | string {
  if (!PHONE_KEY.test(key)) return value;
  const cleaned = clean(String(value));
  return cleaned === String(value) ? value : cleaned;
}

function cleanRecord(record: Record<string, unknown>, rules: FreeFormRules): Record<string, unknown> {
  const uses = new Map<string, number>();
  // Sorted, because masking can make two keys equal, and their numbering must not depend on key order.
  const entries = Object.keys(record)
    .sort()
    .flatMap((key) => {
      const value = cleanFreeForm(record[key], rules, key);
      if (value === undefined) return [];
      const name = rules.aliasOf(key) ?? rules.clean(key);
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return [[use === 1 ? name : `${name} #${use}`, value] as const];
    });
  return Object.fromEntries(entries);
}

/**
 * Prepares JSON whose shape is CP's own business. Known ids become the aliases that the chats use;
 * any other id means nothing to a model and may name a person, so it is left out, as null is.
 */
export function cleanFreeForm(value: unknown, rules: FreeFormRules, key = ''): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => cleanFreeForm(item, rules, key)).filter((item) => item !== undefined);
  }
  if (isRecord(value)) return cleanRecord(value, rules);
  if (typeof value !== 'string' && typeof value !== 'number') return value ?? undefined;
  if (ID_KEY.test(key)) return /^message/i.test(key) ? undefined : rules.aliasOf(String(value));
  return typeof value === 'number'
    ? cleanNumber(value, key, rules.clean)
    : (rules.aliasOf(value) ?? rules.clean(value));
}
