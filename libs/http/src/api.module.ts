import { Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { Callers } from './callers';
import { ProblemFilter } from './problem.filter';

const PROBE_ROUTES = ['/healthz', '/readyz', '/metrics'];

/** Bearer tokens and problem documents. Needs ApiSettings among the app's settings. */
@Module({ providers: [Callers, { provide: APP_FILTER, useClass: ProblemFilter }], exports: [Callers] })
export class ApiModule {}

/** Puts every route but the probes and the open ones behind a token, and hands bodies over as bytes. */
export function guardRoutes(
  nest: NestFastifyApplication,
  { bodyLimit, openRoutes = [] }: { bodyLimit: number; openRoutes?: readonly string[] },
): void {
  const fastify = nest.getHttpAdapter().getInstance();
  const callers = nest.get(Callers);
  const open = new Set([...PROBE_ROUTES, ...openRoutes]);
  // A hook rather than a guard, so that a stranger's body is never read.
  fastify.addHook('onRequest', (request, reply, done) => {
    if (!open.has(request.routeOptions.url ?? '')) {
      reply.header('cache-control', 'no-store');
      callers.authenticate(request.headers);
    }
    done();
  });
  // The bytes go to the same parser as a Kafka record's, whatever type the caller declared.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer', bodyLimit }, (_request, body, done) =>
    done(null, body),
  );
}

/** Aborts when the caller hangs up. That ends a wait, never a run. */
export function whileConnected(reply: FastifyReply): AbortSignal {
  const connection = new AbortController();
  reply.raw.once('close', () => connection.abort());
  return connection.signal;
}
