import { STATUS_CODES } from 'node:http';
import type { Problem } from '@cis/contracts';
import { CisError, memberAt } from '@cis/contracts/core';
import { errorFields, Logger } from '@cis/runtime';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

const RETRY_AFTER_SECONDS = 5;

/** The framework's own errors quote the request, so only their status is used. */
function catalogued(thrown: unknown): CisError {
  const status = thrown instanceof HttpException ? thrown.getStatus() : memberAt(thrown, 'statusCode');
  if (status === 404) return new CisError('not_found');
  if (status === 413) return new CisError('request_too_large');
  return typeof status === 'number' && status < 500 ? new CisError('invalid_request') : CisError.from(thrown);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly logger: Logger) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const error = catalogued(thrown);
    const { httpStatus: status, meaning } = error.definition;
    this.logger[status < 500 ? 'info' : 'error']('http_request_failed', { status, ...errorFields(error) });

    const reply = host.switchToHttp().getResponse<FastifyReply>();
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
}
