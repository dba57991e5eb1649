import type { Socket } from 'node:net';
import { CisError, type ErrorCode } from '@cis/contracts/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { ConnectionError, FastifyReply } from 'fastify';
import { errorFields, type Logger } from './logger';
import { sendProblem, writeProblem } from './send-problem';

/** Node looks for overdue requests this often. Its default would add up to 30 s to the timeout. */
const TIMEOUT_CHECK_MS = 1000;

const CONNECTION_FAULTS: Partial<Record<string, ErrorCode>> = {
  ERR_HTTP_REQUEST_TIMEOUT: 'request_timeout',
  HPE_HEADER_OVERFLOW: 'request_headers_too_large',
};

/** The HTTP server of every app. Faults that reach no Nest filter are answered as problem documents too. */
export function httpAdapter(requestTimeoutSeconds: number, logger: Logger): FastifyAdapter {
  const requestTimeout = requestTimeoutSeconds * 1000;
  return new FastifyAdapter({
    requestTimeout,
    // Fastify's own refusal at shutdown is no problem document. The routes that start work refuse it themselves.
    return503OnClosing: false,
    // Node fits its timeout for the headers to this one only when it creates the server.
    http: { requestTimeout, connectionsCheckingInterval: TIMEOUT_CHECK_MS },
    // Fastify's own answer to a path that it cannot read would quote the path.
    frameworkErrors: (_error: Error, _request: unknown, reply: FastifyReply) =>
      sendProblem(reply, new CisError('not_found')),
    clientErrorHandler({ code }: ConnectionError, socket: Socket) {
      if (socket.destroyed) return;
      const error = new CisError(CONNECTION_FAULTS[code] ?? 'invalid_request');
      logger.info('http_request_failed', { status: error.definition.httpStatus, ...errorFields(error) });
      writeProblem(socket, error);
    },
  });
}
