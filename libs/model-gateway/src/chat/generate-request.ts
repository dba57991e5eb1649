import type { ModelTrace, Violation } from '@cis/contracts/core';
import type { OutputSchema } from './output-validator';

export type ContentPart =
  { type: 'text'; text: string } | { type: 'image' | 'video'; bytes: Uint8Array; mimeType: string };

export interface GenerateRequest<Output = unknown> {
  /** A fixed name for this use of a model. It labels metrics, logs and the trace. */
  step: string;
  model: string;
  /** Should describe the output too: some servers enforce the schema without showing it to the model. */
  system: string;
  user: string | readonly ContentPart[];
  schema: OutputSchema;
  /** Finds what a schema cannot. The model is shown the violations in the corrective retry. */
  check?: (output: Output) => Violation[];
  temperature?: number;
  maxOutputTokens?: number;
  /** For the whole call: every attempt, every wait and the correction. */
  timeBudgetMs?: number;
}

export interface Generation<Output> {
  /** Always valid under the schema. */
  output: Output;
  /** What `check` still finds in the output after the corrective retry. */
  unresolved: Violation[];
  trace: ModelTrace;
}
