import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { CompressionAlgorithm } from '@opentelemetry/otlp-exporter-base';
import type { SpanExporter } from '@opentelemetry/sdk-trace';
import { errorFields, type Logger } from '../logger';
import type { Metrics } from '../metrics';
import type { TracingSettings } from './tracing.settings';

const COMPRESSIONS = { none: CompressionAlgorithm.NONE, gzip: CompressionAlgorithm.GZIP };

/** The SDK reports a failed export only to its own diagnostic log, which is off. */
export function otlpExporter(settings: TracingSettings, metrics: Metrics, logger: Logger): SpanExporter {
  const Exporter = settings.OTEL_EXPORTER_OTLP_PROTOCOL === 'http/json' ? JsonExporter : ProtobufExporter;
  const exporter = new Exporter({
    url: settings.tracesUrl,
    headers: settings.OTEL_EXPORTER_OTLP_HEADERS,
    compression: COMPRESSIONS[settings.OTEL_EXPORTER_OTLP_COMPRESSION],
    timeoutMillis: settings.OTEL_EXPORTER_OTLP_TIMEOUT,
    httpAgentOptions: {
      keepAlive: true,
      ca: settings.OTEL_EXPORTER_OTLP_CERTIFICATE,
      cert: settings.OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE,
      key: settings.OTEL_EXPORTER_OTLP_CLIENT_KEY,
    },
  });
  const count = metrics.tally('cis_trace_spans_total', 'Spans sent to the collector.', ['exported', 'lost']);
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        count(result.error ? 'lost' : 'exported', spans.length);
        if (result.error) logger.warn('trace_export_failed', errorFields(result.error));
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
