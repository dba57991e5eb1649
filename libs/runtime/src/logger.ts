import { type DestinationStream, type Logger as Pino, pino } from 'pino';
import type { LogFields } from './log-fields';
import type { ProcessSettings } from './settings/process.settings';
import { currentSpan } from './tracing/current-span';

export { errorFields, type LogFields } from './log-fields';

/** The names have a prefix because `trace_id` already means the Control Plane's own id, from the envelope. */
function spanFields(): LogFields {
  const { context } = currentSpan();
  return context ? { otel_trace_id: context.traceId, otel_span_id: context.spanId } : {};
}

/**
 * Writes one JSON line for each event. An event is a fixed name with identifiers, codes and counts, and never
 * content.
 */
export class Logger {
  private constructor(private readonly output: Pino) {}

  static create(app: string, level: ProcessSettings['LOG_LEVEL'], destination?: DestinationStream): Logger {
    const formatters = { level: (label: string) => ({ level: label }) };
    const timestamp = pino.stdTimeFunctions.isoTime;
    return new Logger(pino({ level, base: { app }, formatters, timestamp, mixin: spanFields }, destination));
  }

  with(fields: LogFields): Logger {
    return new Logger(this.output.child(fields));
  }

  debug(event: string, fields?: LogFields): void {
    this.output.debug({ event, ...fields });
  }

  info(event: string, fields?: LogFields): void {
    this.output.info({ event, ...fields });
  }

  warn(event: string, fields?: LogFields): void {
    this.output.warn({ event, ...fields });
  }

  error(event: string, fields?: LogFields): void {
    this.output.error({ event, ...fields });
  }
}
