import { STATUS_CODES } from 'node:http';
import type { Problem } from '@cis/contracts';
import type { CisError } from '@cis/contracts/core';
import type { FastifyReply } from 'fastify';

const RETRY_AFTER_SECONDS = 5;

/** Answers with an RFC 9457 document, which holds the catalogue's words and nothing of the request. */
export function sendProblem(reply: FastifyReply, error: CisError): void {
  const { httpStatus: status, meaning } = error.definition;
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 503) reply.header('retry-after', RETRY_AFTER_SECONDS);
  const problem: Problem = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? '',
    status,
    code: error.wireCode,
    detail: meaning,
    details: error.details.length > 0 ? error.details : undefined,
  };
  void reply.status(status).type('application/problem+json').send(problem);
}
