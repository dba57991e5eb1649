import { canonicalJson, DEFAULT_RUN_ID_NAMESPACE } from '@cis/canonicalization';
import { reportPeriodOf } from '@cis/contracts';
import {
  type CisError,
  DEFAULT_OUTPUT_LANGUAGE,
  type FlowRunRequest,
  instantMs,
  mediaItemsOf,
  type MediaResult,
  sumUsage,
} from '@cis/contracts/core';
import type { Snapshot, SnapshotCounts, SnapshotIssue } from '@cis/prompt-lab-contract';
import { Clock } from '@cis/reports';
import { v5 as uuid5 } from 'uuid';

const MAX_ISSUES = 20;
const MAX_NAME_LENGTH = 100;

/** The hashed array has four elements, so that a snapshot's id can never equal a live run's. */
export const snapshotIdOf = (tenantId: string, intentDigest: string, version: number): string =>
  uuid5(canonicalJson(['prompt-lab', tenantId, intentDigest, version]), DEFAULT_RUN_ID_NAMESPACE);

export const isUsable = ({ status }: Snapshot): boolean => status === 'ready' || status === 'degraded';

export function countsOf(request: FlowRunRequest): SnapshotCounts {
  const conversations = request.payload.conversations ?? [];
  return {
    conversations: conversations.length,
    messages: conversations.reduce((sum, { messages }) => sum + messages.length, 0),
    media_items: mediaItemsOf(request).length,
  };
}

export type Subject = Pick<Snapshot, 'child' | 'dates' | 'language'>;

/** Says whose day it is, and which, so that people can tell snapshots apart. */
export function subjectOf(request: FlowRunRequest): Subject {
  const { monitored, conversations } = request.payload;
  const period = reportPeriodOf(request);
  // A period does not include its end.
  const instants = period
    ? [instantMs(period.start), instantMs(period.end) - 1]
    : (conversations ?? []).flatMap(({ messages }) => messages.map(({ timestamp }) => instantMs(timestamp)));
  instants.sort((left, right) => left - right);
  const clock = new Clock(request);
  const name = monitored.name?.trim() ?? '';
  return {
    child: (name === '' ? monitored.id : name).slice(0, MAX_NAME_LENGTH).toWellFormed(),
    dates: [...instants.slice(0, 1), ...instants.slice(-1)].map((instant) => clock.dateAt(instant)),
    language: new Intl.Locale(request.settings?.output_language ?? DEFAULT_OUTPUT_LANGUAGE).language,
  };
}

/** Qualifiers are dropped, so that only the catalogue's own words are kept. */
function issuesOf(media: MediaResult[]): SnapshotIssue[] {
  const codes = media.flatMap((result) => [
    ...new Set(
      [result, ...(result.issues ?? [])].flatMap(({ error_code }) => error_code?.split(':', 1) ?? []),
    ),
  ]);
  return [...Map.groupBy(codes, (code) => code)]
    .map(([error_code, { length: count }]) => ({ error_code, count }))
    .sort((left, right) => right.count - left.count)
    .slice(0, MAX_ISSUES);
}

export function usable(pending: Snapshot, media: MediaResult[]): Snapshot {
  const issues = issuesOf(media);
  return {
    ...pending,
    status: issues.length > 0 ? 'degraded' : 'ready',
    finished_at: new Date().toISOString(),
    media_usage: sumUsage(media.map(({ usage }) => usage)),
    issues,
  };
}

export function failed(pending: Snapshot, error: CisError): Snapshot {
  return {
    ...pending,
    status: 'failed',
    finished_at: new Date().toISOString(),
    error: error.wireCode,
    error_detail: error.definition.meaning,
  };
}
