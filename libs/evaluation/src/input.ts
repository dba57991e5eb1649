import { CisError } from '@cis/contracts/core';
import { LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';

/** A file or an option cannot be used. The message names the place, and never quotes a chat. */
export class EvalInputError extends Error {
  override readonly name = 'EvalInputError';

  constructor(readonly problems: string[]) {
    super(problems.join('\n'));
  }
}

export function refuse(problem: string): never {
  throw new EvalInputError([problem]);
}

function problemsOf(error: unknown): string[] {
  if (error instanceof EvalInputError) return error.problems;
  if (!(error instanceof CisError)) throw error;
  return error.details.length > 0
    ? error.details.map(({ path, rule }) => `${path} ${rule}`)
    : [`${error.wireCode}. ${error.definition.meaning}`];
}

/** Puts `place` before each problem that `read` finds. */
export function at<Value>(place: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new EvalInputError(problemsOf(error).map((problem) => `${place}: ${problem}`));
  }
}

/** Reads every item before it fails, so that one attempt shows all that needs fixing. */
export function readEach<Item, Value>(items: Item[], read: (item: Item, index: number) => Value): Value[] {
  const problems: string[] = [];
  const values = items.flatMap((item, index) => {
    try {
      return [read(item, index)];
    } catch (error) {
      problems.push(...problemsOf(error));
      return [];
    }
  });
  if (problems.length > 0) throw new EvalInputError(problems);
  return values;
}

export function parsed<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new EvalInputError(
    result.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': ')),
  );
}

/** Every scalar stays text, so that an id or a name such as `007` or `True` needs no quotes. */
export function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { schema: 'failsafe', lineCounter });
  const [error] = document.errors;
  if (error)
    refuse(
      `line ${lineCounter.linePos(error.pos[0]).line}: is not valid YAML (${error.code}). Check its indentation and quotes.`,
    );
  try {
    return document.toJS();
  } catch {
    refuse('is not valid YAML (a value that starts with * needs quotes)');
  }
}
