import { areaPrefix, BucketLifecycle, UNSIGNED_INPUT_PREFIX } from '@cis/artifact-store';
import { ARTIFACT_KINDS, type ErasureStatement, type ExpiringPlace } from '@cis/contracts';
import { hasErrorCode } from '@cis/contracts/core';
import { readChatRetention } from '@cis/provisioning';
import { ask } from '../servers/deadline';
import type { Kafka } from '../servers/kafka';
import type { Store } from '../servers/store';
import { paragraph, plain, table } from '../terminal';

const DAY_MS = 86_400_000;

export const NOT_COVERED = [
  'Tombstones, which keep a run from starting again. They hold the run id and a time, and after a cancellation command its ids and receipt.',
  'Logs and traces, which hold ids and no content.',
  "Temporal's archival, backups of any server, and files saved from the command line or from Prompt Lab.",
  "CP's own copies, and whatever a model provider kept.",
  'Requests that were sent after this erasure began.',
];

const after = (ms: number | null | undefined) =>
  ms === null || ms === undefined ? undefined : new Date(Date.now() + ms).toISOString();

/** Kafka cannot remove one record. */
export async function expiringTopics({ settings, topics }: Kafka): Promise<ExpiringPlace[]> {
  const retentions = await ask('Kafka', readChatRetention(settings, topics));
  return retentions.map(({ topic, expires_within_ms }) => ({
    kind: 'kafka_topic',
    name: topic,
    expires_by: after(expires_within_ms),
  }));
}

/** A key holds no tenant, so an object that neither a run nor a record points to any more can only expire. */
export async function expiringPrefixes({ bucket, settings }: Store): Promise<ExpiringPlace[]> {
  const lifecycle = new BucketLifecycle(bucket, settings);
  const places = [...ARTIFACT_KINDS.map(areaPrefix), UNSIGNED_INPUT_PREFIX].map(async (name) => {
    const days = await lifecycle.days(name).catch((error: unknown) => {
      // A store that does not show its rules promises no date.
      if (!hasErrorCode(error, 'artifact_store_unavailable')) throw error;
      return undefined;
    });
    // S3 rounds an expiry up to the next midnight.
    return { kind: 'store_prefix', name, expires_by: after(days && (days + 1) * DAY_MS) } as const;
  });
  return Promise.all(places);
}

export function renderStatement(statement: ErasureStatement): string {
  const { runs, histories, objects, snapshots } = statement.erased;
  const places = statement.expiring.map(({ kind, name, expires_by }) => [
    expires_by ?? 'no date',
    kind === 'kafka_topic' ? 'topic' : 'prefix',
    name,
  ]);
  const gone = `${runs} runs, ${histories} histories, ${objects} objects${snapshots === undefined ? '' : `, ${snapshots} snapshots`}`;
  return [
    `The tenant ${plain(statement.tenant_id)} is erased, as of ${statement.completed_at}.\nThis call erased ${gone}.`,
    `Records, and objects that nothing points to any more, expire by themselves:\n${table([['BY', 'IN THE', ''], ...places])}`,
    `Not covered:\n${statement.not_covered.map((sentence) => paragraph(sentence, 4).replace('   ', '  -')).join('\n')}`,
    `Signed with the key ${plain(statement.key_id)}. With --json, this prints the statement as it verifies.`,
  ].join('\n\n');
}
