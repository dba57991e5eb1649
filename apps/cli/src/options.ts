import { InvalidArgumentError, Option } from 'commander';
import { PAST_INSTANT_RULE, pastInstantMs, spanSeconds } from '@cis/contracts/core';

const MAX_TIMEOUT_SECONDS = 7 * 86_400;
const MAX_ID_LENGTH = 1024;

export interface CommonOptions {
  json: boolean;
  envFile?: string[];
}

/** Formats examples for `addHelpText('after', …)`. */
export function examples(...commandLines: string[]): string {
  return ['\nExamples:', ...commandLines.map((line) => `  cis ${line}`)].join('\n');
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document, for an error too').default(false);
}

/** Parses an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function envFileOption(): Option {
  return new Option(
    '--env-file <file>',
    'read settings from a file of NAME=value lines; repeatable',
  ).argParser(collect);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function timeoutOption(description: string, defaultSeconds: number): Option {
  return new Option('--timeout <seconds>', description).default(defaultSeconds).argParser((text) => {
    const seconds = spanSeconds(text, 's');
    if (seconds >= 1 && seconds <= MAX_TIMEOUT_SECONDS) return Math.round(seconds);
    throw new InvalidArgumentError('It must be from 1 second to 7 days, as in 90, 90s, 15m or 2h.');
  });
}

/** Parses a time into epoch milliseconds. */
export function pastInstant(text: string): number {
  const instant = pastInstantMs(text);
  if (Number.isFinite(instant)) return instant;
  throw new InvalidArgumentError(`It ${PAST_INSTANT_RULE}.`);
}

/** A padded id is refused, not trimmed: with its spaces it names another run. */
export function identifier(text: string): string {
  if (text !== '' && text === text.trim() && text.length <= MAX_ID_LENGTH) return text;
  throw new InvalidArgumentError(
    `It must have 1 to ${MAX_ID_LENGTH} characters, and no white space at either end.`,
  );
}

/** A family is the same with or without spaces around its id, so a pasted id is trimmed. */
export const tenantId = (text: string): string => identifier(text.trim());
