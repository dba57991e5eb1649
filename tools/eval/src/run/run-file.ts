import { at, EVAL_RUN_V1, parsed, refuse, RUN_LINES, type StoredRun } from '@cis/evaluation';
import { readBytes, textOf } from '../files';

const { header, plan, answer } = RUN_LINES;

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function parseRun(bytes: Buffer): StoredRun {
  const lastBreak = bytes.lastIndexOf('\n') + 1;
  const endsWhole = jsonOf(bytes.subarray(lastBreak).toString()) !== undefined;
  const intactBytes = endsWhole ? bytes.length : lastBreak;
  const [first = '', ...rest] = textOf(bytes.subarray(0, intactBytes)).split('\n');
  const start = header.safeParse(jsonOf(first)).data ?? refuse(`is not a ${EVAL_RUN_V1} file`);

  const run: StoredRun = { ...start, plan: [], answers: [], intactBytes };
  for (const [index, line] of rest.entries()) {
    if (!line.trim()) continue;
    at(`line ${index + 2}`, () => {
      const value = jsonOf(line) ?? refuse('must be valid JSON');
      if (Object.hasOwn(value, 'plan')) run.plan = parsed(plan, value).plan;
      else run.answers.push(parsed(answer, value));
    });
  }
  return run;
}

export async function readRun(file: string): Promise<StoredRun> {
  const bytes = await readBytes(file);
  return at(file, () => parseRun(bytes));
}
