import { areaPrefix, CLOCK_SKEW_SECONDS } from '@cis/artifact-store';
import {
  conforms,
  DeadLetter,
  MAX_ENVELOPE_DEPTH,
  parseJson,
  parseOutline,
  RequestAddress,
} from '@cis/contracts';
import { CisError, MODE_HEADER } from '@cis/contracts/core';
import type { KafkaRecord } from '@cis/kafka';
import { SettingsError } from '@cis/runtime';
import { CommandError } from '../exit';
import type { OfflineAdmission } from '../requests/check';
import { type Kafka, messageIn, type Place } from '../servers/kafka';
import type { Store } from '../servers/store';
import { inlineOriginal, type LetterSummary } from './letters';

export const SKIP_REASONS = {
  not_a_dead_letter: 'it is no dead letter, or has left the topic',
  unknown_topic: 'its source is not among the flow-run topics of these settings',
  duplicate: 'another letter of this selection has the same source record',
  original_lost: 'neither the letter, the store nor its source still has the bytes',
  batch_too_large:
    'its batch inflates past BROKER_KAFKA_MAX_INFLATED_BATCH_BYTES: raise that, here and in the broker',
  possible_preview: 'its source record is gone, and without its headers a preview would become a live run',
  headers_unknown:
    'its source record is gone, and with it the header that marks a preview. If it was none, add --assume-live',
  flow_canceled: 'its run was cancelled',
  kafka_message_too_large: 'the topic no longer takes a record of this size',
} as const;
type SkipReason = keyof typeof SKIP_REASONS;

export type Replay = Pick<LetterSummary, 'position' | 'tenant_id' | 'request_id'> &
  (
    | { outcome: 'skipped'; reason: SkipReason }
    | {
        outcome: 'replayed' | 'would_replay';
        sent_to?: Place;
        /** If the offline checks still refuse the record, this is their error code. */
        still_refused?: string;
      }
  );

interface Original {
  topic: string;
  key: Buffer | null;
  value: Buffer;
  headers: Record<string, string>;
}

/** Sends dead letters' records again, as they were: the same topic, key, headers and bytes. */
export class Replayer {
  private readonly replayedSources = new Set<string>();

  constructor(
    private readonly kafka: Kafka,
    private readonly store: Store,
    private readonly admission: OfflineAdmission,
    private readonly options: { dryRun?: boolean; assumeLive?: boolean },
  ) {}

  async replay(letter: LetterSummary): Promise<Replay> {
    const { position, partition, offset, tenant_id, request_id } = letter;
    const ids = { position, tenant_id, request_id };
    const record = await this.kafka.recordAt({
      topic: this.kafka.topics.CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC,
      partition,
      offset,
    });
    const original = await this.originalOf(record);
    if (typeof original === 'string') return { ...ids, outcome: 'skipped', reason: original };

    const { topic, ...message } = original;
    // The checks that ended a broker could end this command too.
    const still_refused = letter.error_code === 'poison_record' ? undefined : this.refusalOf(message.value);
    if (this.options.dryRun) return { ...ids, outcome: 'would_replay', still_refused };
    try {
      return { ...ids, outcome: 'replayed', sent_to: await this.kafka.send(topic, message), still_refused };
    } catch (error) {
      if (!(error instanceof CommandError) || error.code !== 'kafka_message_too_large') throw error;
      return { ...ids, outcome: 'skipped', reason: error.code };
    }
  }

  private async originalOf(record: KafkaRecord | undefined): Promise<Original | SkipReason> {
    const letter = record && messageIn(DeadLetter, record);
    if (!letter) return 'not_a_dead_letter';
    const { topic, partition, offset } = letter.source;
    // Otherwise whoever can write to the DLQ could have the operator write anywhere.
    if (!this.kafka.topics.flowRunTopics.includes(topic)) return 'unknown_topic';
    const sourceName = `${topic}:${partition}:${offset}`;
    if (this.replayedSources.has(sourceName)) return 'duplicate';

    const kept = inlineOriginal(letter) ?? (await this.storedOriginal(letter));
    const source = await this.sourceOf(letter, record, kept);
    if (source?.unread) return 'batch_too_large';
    const value = kept ?? source?.value;
    if (!value) return 'original_lost';
    if (await this.isCanceled(value)) return 'flow_canceled';
    if (!source) {
      // The broker dead-letters a preview only if it names no sender, or if its header is mistyped.
      if (!record.key || letter.details?.some(({ path }) => path === MODE_HEADER)) return 'possible_preview';
      if (!this.options.assumeLive) return 'headers_unknown';
    }
    this.replayedSources.add(sourceName);
    return { topic, key: (source ?? record).key, value, headers: source?.headers ?? {} };
  }

  /** Returns undefined once the stored original has expired or been erased. */
  private async storedOriginal({ original_ref: ref }: DeadLetter): Promise<Buffer | undefined> {
    const { configured, FLOW_ARTIFACT_SIGNING_KEYS: keyring } = this.store.settings;
    if (!configured || !ref?.object_key.startsWith(areaPrefix('flow_run_payload'))) return undefined;
    const mustBeSigned = ref.signature != null || this.store.features.FLOW_ARTIFACT_V2_EMIT_ENABLED;
    if (mustBeSigned && !keyring?.verify(ref)) return undefined;
    return this.store.artifacts.read(ref).catch((error: unknown) => {
      if (error instanceof CisError && !error.transient) return undefined;
      throw error;
    });
  }

  /** In a topic that was created anew, another record has the same offset. */
  private async sourceOf(
    letter: DeadLetter,
    { timestampMs }: KafkaRecord,
    kept?: Buffer,
  ): Promise<KafkaRecord | undefined> {
    const source = await this.kafka.recordAt(letter.source);
    if (!source) return undefined;
    const isSame = kept
      ? source.value?.equals(kept)
      : source.timestampMs <= timestampMs + CLOCK_SKEW_SECONDS * 1000;
    return isSame ? source : undefined;
  }

  private async isCanceled(value: Buffer): Promise<boolean> {
    const outline = parseOutline(value);
    return (
      conforms(RequestAddress, outline) && this.store.isCanceled(this.admission.addressOf(outline).runId)
    );
  }

  private refusalOf(value: Buffer): string | undefined {
    if (value.length > this.admission.maxBytes) return 'request_too_large';
    try {
      this.admission.check(parseJson(value, MAX_ENVELOPE_DEPTH));
      return undefined;
    } catch (error) {
      if (error instanceof SettingsError) throw error;
      return error instanceof CisError ? error.wireCode : 'processing_defect';
    }
  }
}
