import { MAX_ENVELOPE_DEPTH, parseJson } from '@cis/contracts';
import { memberAt, TRIAGE_FLOW, URGENT_HEADER } from '@cis/contracts/core';
import type { InboundRecord } from '@cis/kafka';
import { headerValue } from './header-value';

const FLOW_NAME = Buffer.from(JSON.stringify(TRIAGE_FLOW));
/** A few minutes of chats are far smaller, and parsing more here would hold up every other record. */
const MAX_PARSED_BYTES = 1024 * 1024;

/** Says whether a record asks for a triage. Most are told by a search of their bytes, without being parsed. */
export function isUrgent({ value, headers }: Pick<InboundRecord, 'value' | 'headers'>): boolean {
  if (headerValue({ headers }, URGENT_HEADER) === 'true') return true;
  if (!value || value.length > MAX_PARSED_BYTES || !value.includes(FLOW_NAME)) return false;
  try {
    return memberAt(parseJson(value, MAX_ENVELOPE_DEPTH), 'payload', 'flow') === TRIAGE_FLOW;
  } catch {
    // The record is refused in its turn.
    return false;
  }
}
