// Every person and message here is invented.
import { COUSINS } from './day/cousins';
import { FAMILY, MOTHER } from './day/family';
import { FOOTBALL, TOMI } from './day/friends';
import { CLASS, SOFI } from './day/school';
import { STRANGER } from './day/stranger';
import { toConversation, type Day, type Transcript } from './transcript';

export const DAY: Day = { date: '2026-06-15', utcOffset: '-03:00', childName: 'Felipe' };

interface Ids {
  request_id?: string;
  tenant_id?: string;
}

function dailyRequest(transcripts: Transcript[]) {
  return {
    flow: 'daily-summary-and-notifications-report',
    recipe: 'daily-summary-and-notifications-report-text-only',
    settings: { output_language: 'es' },
    payload: {
      source: 'broker',
      monitored: { id: 'minor-1', name: DAY.childName },
      metadata: { window_start: '2026-06-15T00:00:00-03:00', window_end: '2026-06-16T00:00:00-03:00' },
      conversations: transcripts.map((transcript) => toConversation(transcript, DAY)),
    },
  };
}

function envelope<Request>(payload: Request, ids: Ids) {
  return {
    contract_version: 'content-intelligence.flow-runs.v1',
    request_id: 'request-1',
    tenant_id: 'tenant-1',
    payload,
    trace_id: 'trace-1',
    ...ids,
  };
}

/** One chat with one message. */
export function minimalRequest() {
  return dailyRequest([{ chat: { id: 'chat-1', name: 'Sofi', type: 'direct' }, lines: '18:05 Sofi: Hola' }]);
}

/** A Monday of a 13-year-old in Buenos Aires: seven harmless chats, and one that his guardians must hear of. */
export function exampleDayRequest() {
  return dailyRequest([MOTHER, CLASS, TOMI, FAMILY, STRANGER, FOOTBALL, SOFI, COUSINS]);
}

export const minimalEnvelope = (ids: Ids = {}) => envelope(minimalRequest(), ids);
export const exampleDayEnvelope = (ids: Ids = {}) => envelope(exampleDayRequest(), ids);
