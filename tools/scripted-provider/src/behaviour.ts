import { ajv, shapeChecker } from './shape';

export interface Segment {
  start: number;
  end: number;
  text: string;
  avg_logprob: number;
  compression_ratio: number;
  no_speech_prob: number;
}

export type Action =
  /** An HTTP error whose body echoes the input. */
  | { action: 'status'; status: number; retry_after?: string | number; error_type?: string }
  | { action: 'error_in_200'; status?: number; error_type?: string; in_choice?: boolean }
  /** The model's text is not JSON, breaks the schema, is empty, or stops at the token limit. */
  | { action: 'invalid_json' | 'invalid_output' | 'empty' | 'truncated' }
  | { action: 'refuse' }
  /** Answers as usual, but only after `POST /release` or a new behaviour. */
  | { action: 'hold' }
  | { action: 'reset' }
  | { action: 'answer' }
  | { action: 'output'; output: unknown }
  | { action: 'transcript'; text: string; language?: string; segments?: Partial<Segment>[] };

export interface Match {
  model?: string;
  /** The name of the requested JSON schema. */
  schema?: string;
  /** A part of the path. */
  path?: string;
  /** A part of the JSON body as it was sent; for audio, of the form's fields and file name. */
  body_includes?: string;
}

export type Rule = Action & { match?: Match; times?: number; delay_ms?: number };

export interface Behaviour {
  delay_ms?: number;
  /** False only counts calls, for long benchmarks. */
  record?: boolean;
  /** The first rule that matches, and has times left, decides. */
  rules?: Rule[];
}

export interface CallFacts {
  path: string;
  model: string;
  schemaName?: string;
  searchable: Buffer;
}

const text = { type: 'string' };
const status = { type: 'integer', minimum: 200, maximum: 599 };
const delay = { type: 'number', minimum: 0, maximum: 2 ** 31 - 1 };
const closed = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const rule = (actions: Action['action'][], properties: object = {}, required: string[] = []) =>
  closed(
    {
      action: { enum: actions },
      match: closed({ model: text, schema: text, path: text, body_includes: text }),
      times: { type: 'integer', minimum: 1 },
      delay_ms: delay,
      ...properties,
    },
    ['action', ...required],
  );

/** Closed, so that a mistyped field fails its test and does not quietly script nothing. */
export const readBehaviour = shapeChecker(
  'behaviour',
  ajv.compile<Behaviour>(
    closed({
      delay_ms: delay,
      record: { type: 'boolean' },
      rules: {
        type: 'array',
        items: {
          type: 'object',
          discriminator: { propertyName: 'action' },
          oneOf: [
            rule(['status'], { status, retry_after: { type: ['string', 'number'] }, error_type: text }, [
              'status',
            ]),
            rule(['error_in_200'], { status, error_type: text, in_choice: { type: 'boolean' } }),
            rule([
              'invalid_json',
              'invalid_output',
              'empty',
              'truncated',
              'refuse',
              'hold',
              'reset',
              'answer',
            ]),
            rule(['output'], { output: true }, ['output']),
            rule(
              ['transcript'],
              { text, language: text, segments: { type: 'array', items: { type: 'object' } } },
              ['text'],
            ),
          ],
        },
      },
    }),
  ),
);

function matches({ model, schema, path, body_includes }: Match, call: CallFacts): boolean {
  return (
    (model === undefined || model === call.model) &&
    (schema === undefined || schema === call.schemaName) &&
    (path === undefined || call.path.includes(path)) &&
    (body_includes === undefined || call.searchable.includes(body_includes))
  );
}

/** Picks the rule for a call, and uses up one of its times. */
export function takeRule({ rules = [], delay_ms }: Behaviour, call: CallFacts): Rule {
  const found = rules.find(({ match = {}, times }) => times !== 0 && matches(match, call));
  if (found?.times !== undefined) found.times--;
  return { delay_ms, ...(found ?? { action: 'answer' }) };
}
