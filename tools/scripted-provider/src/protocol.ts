import type { IncomingHttpHeaders } from 'node:http';
import type { Action, CallFacts } from './behaviour';

/** Every scripted text starts with it, so that none can pass for an analysis. */
export const SCRIPTED_MARK = '[scripted]';

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

/** A request that its provider would accept. */
export interface AcceptedCall extends Omit<CallFacts, 'path'> {
  reply(action: Action): Reply;
}

export interface ReceivedCall {
  body: Record<string, unknown>;
  /** Throws a Rejection where the real provider would refuse. */
  accept(): AcceptedCall;
}

export type Protocol = (bytes: Buffer, headers: IncomingHttpHeaders) => ReceivedCall | Promise<ReceivedCall>;

export function errorBody(status: number, message: string, metadata: object = {}): { error: object } {
  return { error: { code: status, message, metadata } };
}

/** The faults that any route can play. Like real ones they quote the input, so tests can look for leaks. */
export function faultReply(action: Action, input: string): Reply | undefined {
  const message = `${SCRIPTED_MARK} fault on input: ${input}`;
  switch (action.action) {
    case 'status':
      return {
        status: action.status,
        headers: action.retry_after === undefined ? {} : { 'retry-after': String(action.retry_after) },
        body: errorBody(action.status, message, { error_type: action.error_type }),
      };
    case 'error_in_200': {
      const failure = errorBody(action.status ?? 502, message, { error_type: action.error_type });
      const choice = {
        index: 0,
        finish_reason: 'error',
        message: { role: 'assistant', content: '{' },
        ...failure,
      };
      return { status: 200, body: action.in_choice ? { choices: [choice] } : failure };
    }
    case 'refuse': {
      const metadata = {
        error_type: 'content_policy_violation',
        reasons: ['scripted'],
        flagged_input: input.slice(0, 100),
      };
      return { status: 403, body: errorBody(403, message, metadata) };
    }
    default:
      return undefined;
  }
}
