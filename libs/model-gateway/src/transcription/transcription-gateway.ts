import { CisError, type ModelTrace } from '@cis/contracts/core';
import { Logger, Metrics, PrivacySettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { FormData } from 'undici';
import { field, numberField, textField } from '../transport/json';
import { type Provider, ProviderCall } from '../transport/provider-call';
import { ProviderMetrics } from '../transport/provider-metrics';
import { GroqSettings } from './groq.settings';

export interface TranscribeRequest {
  bytes: Uint8Array;
  /** Groq judges the format by the extension alone. Make the name up: a sender's file name is content. */
  fileName: string;
  /** A BCP 47 tag. Without one the model detects the language. */
  language?: string;
  timeBudgetMs?: number;
}

/** Times are in seconds. A score that the server leaves out is 0, which no filter takes for silence. */
export interface TranscriptSegment {
  start: number;
  end: number;
  text: string;
  no_speech_prob: number;
  avg_logprob: number;
  compression_ratio: number;
}

export interface Transcript {
  text: string;
  /** As the provider names it: Groq says "Spanish". */
  language: string | undefined;
  durationSeconds: number | undefined;
  segments: TranscriptSegment[];
  trace: ModelTrace;
}

/** Whisper takes ISO 639-1 only: the "pt" of "pt-BR". */
const TWO_LETTER_LANGUAGE = /^[a-z]{2}\b/i;

function readSegment(segment: unknown): TranscriptSegment {
  const number = (name: string) => numberField(segment, name) ?? 0;
  return {
    start: number('start'),
    end: number('end'),
    text: textField(segment, 'text') ?? '',
    no_speech_prob: number('no_speech_prob'),
    avg_logprob: number('avg_logprob'),
    compression_ratio: number('compression_ratio'),
  };
}

function readTranscript(body: unknown): Omit<Transcript, 'trace'> {
  const text = textField(body, 'text');
  if (text === undefined) throw new CisError('provider_response_invalid');
  const segments = field(body, 'segments');
  return {
    text: text.trim(),
    language: textField(body, 'language'),
    durationSeconds: numberField(body, 'duration'),
    segments: Array.isArray(segments) ? segments.map(readSegment) : [],
  };
}

/** Speech to text, on Groq or any OpenAI-compatible server. */
@Injectable()
export class TranscriptionGateway {
  private readonly provider: Provider;

  constructor(
    private readonly settings: GroqSettings,
    privacy: PrivacySettings,
    metrics: Metrics,
    logger: Logger,
  ) {
    const { captureModelIo } = privacy.profile;
    this.provider = {
      endpoint: settings.endpoint,
      metrics: ProviderMetrics.of(metrics),
      logger,
      captureModelIo,
    };
  }

  /** Throws a CisError, or the signal's own reason once it aborts. */
  transcribe(
    { bytes, fileName, language, timeBudgetMs }: TranscribeRequest,
    signal?: AbortSignal,
  ): Promise<Transcript> {
    const model = this.settings.GROQ_TRANSCRIPTION_MODEL;
    const call = new ProviderCall(this.provider, { step: 'transcription', model, timeBudgetMs }, signal);
    return call.run(async () => {
      if (!this.settings.configured) throw new CisError('provider_not_configured');

      const languageCode = language?.match(TWO_LETTER_LANGUAGE)?.[0].toLowerCase();
      const fields = {
        model,
        response_format: 'verbose_json',
        ...(languageCode && { language: languageCode }),
      };
      const form = new FormData();
      for (const [name, value] of Object.entries(fields)) form.set(name, value);
      form.set('file', new Blob([bytes]), fileName);

      const describe = () => ({ ...fields, file: `[${bytes.byteLength} bytes]` });
      return { ...(await call.send({ body: form, describe, read: readTranscript })), trace: call.trace() };
    });
  }
}
