import { CisError, type Violation } from '@cis/contracts/core';
import { Logger, Metrics, PrivacySettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { type Provider, ProviderCall } from '../transport/provider-call';
import { ProviderMetrics } from '../transport/provider-metrics';
import { worstCaseSendMs } from '../transport/retry-policy';
import {
  asDataUrl,
  asPlaceholder,
  type ChatMessage,
  chatRequestBody,
  correctionMessages,
  type MediaEncoder,
  routingFields,
} from './chat-request';
import { type ChatReply, readChatReply } from './chat-response';
import type { GenerateRequest, Generation } from './generate-request';
import { OpenRouterSettings } from './openrouter.settings';
import { outputParser } from './output-validator';

/** Bounds the correction and the error, however many items of an answer are wrong. */
const MAX_REPORTED_VIOLATIONS = 20;
const TOO_LONG: Violation = { path: '/', rule: 'must be much shorter, to end within the length limit' };

type Answer<Output> = ChatReply & { violations: Violation[] } & (
    { valid: true; output: Output } | { valid: false }
  );

/** The longest that one `generate` can take: the call and its correction, each with all its retries. */
export function worstCaseGenerateMs(settings: OpenRouterSettings): number {
  return 2 * worstCaseSendMs(settings.endpoint);
}

/** Gets schema-valid JSON from a chat model, on OpenRouter or any OpenAI-compatible server. */
@Injectable()
export class ModelGateway {
  private readonly provider: Provider;
  private readonly routing: object;

  constructor(settings: OpenRouterSettings, privacy: PrivacySettings, metrics: Metrics, logger: Logger) {
    const { captureModelIo, zeroRetention } = privacy.profile;
    this.provider = {
      endpoint: settings.endpoint,
      metrics: ProviderMetrics.of(metrics),
      logger,
      captureModelIo,
    };
    this.routing = settings.OPENROUTER_SEND_ROUTING_FIELDS ? routingFields(zeroRetention) : {};
  }

  /** Throws a CisError, or the signal's own reason once it aborts. */
  generate<Output>(request: GenerateRequest<Output>, signal?: AbortSignal): Promise<Generation<Output>> {
    const call = new ProviderCall(this.provider, request, signal);
    return call.run(async () => {
      const answer = await this.askAndCorrect(call, request, signal);
      if (answer.valid)
        return { output: answer.output, unresolved: answer.violations, trace: call.trace(answer.model) };
      throw new CisError(answer.truncated ? 'model_output_truncated' : 'model_output_invalid', {
        details: answer.violations.slice(0, MAX_REPORTED_VIOLATIONS),
      });
    });
  }

  /** A valid first answer outlives a failed correction: a report with a flaw beats no report. */
  private async askAndCorrect<Output>(
    call: ProviderCall,
    request: GenerateRequest<Output>,
    signal: AbortSignal | undefined,
  ): Promise<Answer<Output>> {
    const first = await this.ask(call, request, []);
    if (first.violations.length === 0) return first;

    const { step, model } = request;
    this.provider.logger.info('model_correction_requested', {
      step,
      model,
      violations: first.violations.length,
    });
    try {
      const correction = correctionMessages(first, first.violations.slice(0, MAX_REPORTED_VIOLATIONS));
      const second = await this.ask(call, request, correction);
      return second.valid || !first.valid ? second : first;
    } catch (error) {
      if (first.valid && error instanceof CisError && !signal?.aborted) return first;
      throw error;
    }
  }

  private async ask<Output>(
    call: ProviderCall,
    request: GenerateRequest<Output>,
    correction: ChatMessage[],
  ): Promise<Answer<Output>> {
    const parse = outputParser<Output>(request.schema);
    const messages: ChatMessage[] = [
      { role: 'system', content: request.system },
      { role: 'user', content: request.user },
      ...correction,
    ];
    const bodyWith = (media: MediaEncoder) => ({
      ...chatRequestBody(request, messages, media),
      ...this.routing,
    });
    const reply = await call.send({
      body: Buffer.from(JSON.stringify(bodyWith(asDataUrl))),
      describe: () => bodyWith(asPlaceholder),
      read: readChatReply,
    });

    const parsed = parse(reply.text);
    if (parsed.valid)
      return { ...reply, ...parsed, truncated: false, violations: request.check?.(parsed.output) ?? [] };
    return { ...reply, valid: false, violations: reply.truncated ? [TOO_LONG] : parsed.violations };
  }
}
