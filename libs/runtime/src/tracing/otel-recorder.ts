import { hostname } from 'node:os';
import { isErrorCode } from '@cis/contracts/core';
import { type Span as OtelSpan, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { defaultResource, resourceFromAttributes } from '@opentelemetry/resources';
import {
  AlwaysOffSampler,
  AlwaysOnSampler,
  BatchSpanProcessor,
  ParentBasedSampler,
  RandomIdGenerator,
  type Sampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import type { Logger } from '../logger';
import type { Metrics } from '../metrics';
import { otlpExporter } from './otlp-exporter';
import type { Span, SpanAttributes, SpanRecorder } from './span';
import type { TracingSettings } from './tracing.settings';

const KINDS = {
  server: SpanKind.SERVER,
  client: SpanKind.CLIENT,
  producer: SpanKind.PRODUCER,
  consumer: SpanKind.CONSUMER,
};

function samplerOf({ OTEL_TRACES_SAMPLER: name, OTEL_TRACES_SAMPLER_ARG: share }: TracingSettings): Sampler {
  const always = name.endsWith('always_on') ? new AlwaysOnSampler() : new AlwaysOffSampler();
  const root = name.endsWith('traceidratio') ? new TraceIdRatioBasedSampler(share) : always;
  return name.startsWith('parentbased') ? new ParentBasedSampler({ root }) : root;
}

class RecordedSpan implements Span {
  context: Span['context'];
  private concluded = false;

  constructor(private readonly span: OtelSpan) {
    const { traceId, spanId, traceFlags } = span.spanContext();
    this.context = { traceId, spanId, traceparent: `00-${traceId}-${spanId}-0${traceFlags}` };
  }

  set(attributes: SpanAttributes): void {
    this.span.setAttributes({ ...attributes });
  }

  conclude(outcome: string, failed: boolean = isErrorCode(outcome)): void {
    if (this.concluded) return;
    this.concluded = true;
    this.span.setAttribute('cis.outcome', outcome);
    if (failed) this.span.setAttribute('error.type', outcome).setStatus({ code: SpanStatusCode.ERROR });
  }

  end(): void {
    // A connection or a timer can outlive the span that it was made in, and then serves other traces.
    this.context = undefined;
    this.span.end();
  }
}

export function otelRecorder(
  app: string,
  settings: TracingSettings,
  metrics: Metrics,
  logger: Logger,
): SpanRecorder {
  const randomIds = new RandomIdGenerator();
  let givenSpanId: string | undefined;
  const provider = new TracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': `cis-${app}`, 'host.name': hostname() }))
      .merge(resourceFromAttributes(settings.OTEL_RESOURCE_ATTRIBUTES ?? {}))
      .merge(resourceFromAttributes({ 'service.name': settings.OTEL_SERVICE_NAME })),
    sampler: samplerOf(settings),
    idGenerator: {
      generateTraceId: () => randomIds.generateTraceId(),
      generateSpanId: () => givenSpanId ?? randomIds.generateSpanId(),
    },
    spanProcessors: [
      new BatchSpanProcessor({
        exporter: otlpExporter(settings, metrics, logger),
        scheduledDelayMillis: settings.OTEL_BSP_SCHEDULE_DELAY,
        maxQueueSize: settings.OTEL_BSP_MAX_QUEUE_SIZE,
      }),
    ],
  });
  const tracer = provider.getTracer('cis');

  return {
    start(name, { kind, parent = '', attributes, past }) {
      const parentIds = parseTraceParent(parent);
      const context = parentIds ? trace.setSpanContext(ROOT_CONTEXT, parentIds) : ROOT_CONTEXT;
      const options = {
        kind: kind && KINDS[kind],
        attributes: { ...attributes },
        startTime: past?.startedAt,
      };
      givenSpanId = past?.spanId;
      return new RecordedSpan(tracer.startSpan(name, options, context));
    },
    close: () => provider.shutdown(),
  };
}
