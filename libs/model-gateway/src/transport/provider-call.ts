import { CisError, type ModelTrace, type ModelUsage, sumUsage } from '@cis/contracts/core';
import { currentSpan, inSpan, type Logger, pause, tallyUsage } from '@cis/runtime';
import type { CircuitBreaker } from './circuit-breaker';
import type { Endpoint } from './endpoint';
import { field, numberField } from './json';
import { post, type ProviderResponse, type RequestBody } from './post';
import { failureOf } from './provider-failure';
import type { CallLabels, ProviderMetrics } from './provider-metrics';
import { retryWaitMs } from './retry-policy';

export interface Provider {
  endpoint: Endpoint;
  metrics: ProviderMetrics;
  logger: Logger;
  captureModelIo: boolean;
}

export interface Exchange<Reply> {
  body: RequestBody;
  /** Returns the request without its media, for the debug capture. */
  describe(): object;
  /** May throw a CisError, which counts as a failure of that attempt. */
  read(responseBody: unknown): Reply;
}

const DATA_URL = /data:[\w.+/;=-]{0,100};base64,[\w+/=-]*/gi;

/** The whole capture is searched, since chat text and answers can hold a data URL too. */
function withoutDataUrls(capture: object): unknown {
  const redact = (_key: string, value: unknown) =>
    typeof value === 'string' ? value.replace(DATA_URL, '[data URL]') : value;
  return JSON.parse(JSON.stringify(capture, redact));
}

/** Usage is read from every response, since one that turns out to be useless is billed all the same. */
function usageOf({ status, body }: ProviderResponse): ModelUsage {
  const amount = (name: string) => Math.max(0, numberField(field(body, 'usage'), name) ?? 0);
  return {
    calls: status === 200 ? 1 : 0,
    prompt_tokens: amount('prompt_tokens'),
    completion_tokens: amount('completion_tokens'),
    cost: amount('cost'),
  };
}

/** Tracks one call of a gateway: its attempts, the time that is left for them, and what they cost. */
export class ProviderCall {
  private readonly startedAtMs = performance.now();
  private readonly labels: CallLabels;
  private readonly timeBudgetMs: number;
  private readonly captures: unknown[] = [];
  private usage = sumUsage([]);
  private attempts = 0;

  constructor(
    private readonly provider: Provider,
    { step, model, timeBudgetMs = Infinity }: CallLabels & { timeBudgetMs?: number },
    private readonly signal = new AbortController().signal,
    private readonly circuit?: CircuitBreaker,
  ) {
    this.labels = { step, model };
    this.timeBudgetMs = timeBudgetMs;
  }

  /** Runs the call's work, and records how it ended. */
  run<Result>(work: () => Promise<Result>): Promise<Result> {
    const { step, model } = this.labels;
    return inSpan(`model ${step}`, { attributes: { 'gen_ai.request.model': model } }, async (span) => {
      let outcome = 'ok';
      this.provider.metrics.callBegan();
      try {
        return await work();
      } catch (error) {
        outcome = this.outcomeOf(error);
        throw error;
      } finally {
        this.provider.metrics.callEnded(this.labels, outcome, this.elapsedMs, this.usage);
        span.conclude(outcome);
        span.set({
          'gen_ai.usage.input_tokens': this.usage.prompt_tokens,
          'gen_ai.usage.output_tokens': this.usage.completion_tokens,
          'cis.model.cost': this.usage.cost,
        });
      }
    });
  }

  /** Posts until a response can be read, retrying transient failures. */
  async send<Reply>(exchange: Exchange<Reply>): Promise<Reply> {
    const { endpoint, logger, metrics } = this.provider;
    for (let retries = 0; ; retries++) {
      const attempt = () => this.tracedAttempt(exchange);
      const attemptsBefore = this.attempts;
      try {
        return await (this.circuit?.guard(attempt, this.signal) ?? attempt());
      } catch (error) {
        // Nothing was sent if the circuit is open or the time is up, so there is nothing to retry or to count.
        if (this.signal.aborted || !(error instanceof CisError) || this.attempts === attemptsBefore)
          throw error;
        const waitMs = retryWaitMs(endpoint, error, retries, this.remainingMs);
        metrics.attemptFailed(this.labels, error.code);
        logger.warn('provider_attempt_failed', {
          ...this.labels,
          attempt: this.attempts,
          error_code: error.wireCode,
          retry_in_ms: waitMs,
        });
        if (waitMs === undefined) throw error;
        await pause(waitMs, this.signal);
      }
    }
  }

  trace(answeringModel = this.labels.model): ModelTrace {
    return {
      step: this.labels.step,
      model: answeringModel,
      usage: this.usage,
      latency_ms: Math.round(this.elapsedMs),
      attempts: this.attempts,
      ...(this.provider.captureModelIo && { debug: this.captures }),
    };
  }

  private get elapsedMs(): number {
    return performance.now() - this.startedAtMs;
  }

  private get remainingMs(): number {
    return this.timeBudgetMs - this.elapsedMs;
  }

  private outcomeOf(error: unknown): string {
    return this.signal.aborted ? 'aborted' : CisError.from(error).code;
  }

  private tracedAttempt<Reply>(exchange: Exchange<Reply>): Promise<Reply> {
    const attributes = { 'cis.attempt': this.attempts + 1 };
    return inSpan('provider request', { kind: 'client', attributes }, (span) =>
      this.attempt(exchange).catch((error: unknown) => {
        span.conclude(this.outcomeOf(error));
        throw error;
      }),
    );
  }

  private async attempt<Reply>(exchange: Exchange<Reply>): Promise<Reply> {
    this.signal.throwIfAborted();
    const { endpoint, captureModelIo } = this.provider;
    const timeoutMs = Math.min(endpoint.timeoutMs, this.remainingMs);
    if (timeoutMs <= 0) throw new CisError('provider_timeout');

    this.attempts++;
    const response = await post(endpoint, exchange.body, timeoutMs, this.signal);
    currentSpan().set({ 'http.response.status_code': response.status });
    const usage = usageOf(response);
    this.usage = sumUsage([this.usage, usage]);
    tallyUsage(this.labels.model, usage);
    const failure = failureOf(response);
    if (failure) throw failure;

    const reply = exchange.read(response.body);
    if (captureModelIo)
      this.captures.push(withoutDataUrls({ request: exchange.describe(), response: response.body }));
    return reply;
  }
}
