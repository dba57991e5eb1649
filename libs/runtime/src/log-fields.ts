import { CisError } from '@cis/contracts/core';
import { classOf, framesOf, isError } from './error-facts';

/** Fields are flat on purpose, because an object could carry a whole request into the log. */
export type LogFields = Record<
  string,
  string | number | boolean | readonly string[] | readonly number[] | undefined
>;

/** What a library needs of a logger, so that a program outside CIS can bring its own. */
export type EventLog = Record<'info' | 'warn' | 'error', (event: string, fields?: LogFields) => void>;

const STACK_FRAMES = 8;
const MACHINE_CODE = /^[\w.-]{1,64}$/;

/** Returns what may be logged about an error. A library's message is left out, because it can quote its input. */
export function errorFields(error: unknown): LogFields {
  if (error instanceof CisError) {
    return { ...(error.cause === undefined ? {} : errorFields(error.cause)), error_code: error.wireCode };
  }
  if (!isError(error)) return { error_type: typeof error };
  const { code } = error;
  return {
    error_type: classOf(error),
    system_code:
      typeof code === 'number' || (typeof code === 'string' && MACHINE_CODE.test(code)) ? code : undefined,
    stack: framesOf(error).slice(0, STACK_FRAMES),
  };
}
