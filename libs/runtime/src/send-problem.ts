import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { Problem } from '@cis/contracts';
import type { CisError } from '@cis/contracts/core';
import type { FastifyReply } from 'fastify';

const RETRY_AFTER_SECONDS = 5;
const PROBLEM_TYPE = 'application/problem+json';

/** An RFC 9457 document, which holds the catalogue's words and nothing of the request. */
function problemOf(error: CisError): Problem {
  const { httpStatus: status, meaning } = error.definition;
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? '',
    status,
    code: error.wireCode,
    detail: meaning,
    details: error.details.length > 0 ? error.details : undefined,
  };
}

const invitesRetry = ({ status }: Problem) => status === 429 || status === 503;

export function sendProblem(reply: FastifyReply, error: CisError): void {
  const problem = problemOf(error);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  if (invitesRetry(problem)) reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.status(problem.status).type(PROBLEM_TYPE).send(problem);
}

/** For a fault below the router, where there is no reply object. It closes the connection. */
export function writeProblem(socket: Socket, error: CisError): void {
  const problem = problemOf(error);
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${problem.title}`,
    `content-type: ${PROBLEM_TYPE}`,
    `content-length: ${Buffer.byteLength(body)}`,
    ...(invitesRetry(problem) ? [`retry-after: ${RETRY_AFTER_SECONDS}`] : []),
    'connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
