import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { CisError } from '@cis/contracts/core';
import type { FastifyInstance } from 'fastify';
import { writeProblem } from './send-problem';

const SWEEP_INTERVAL_MS = 2000;
/** A caller that reads slowly has this many sweeps to take an answer that is written. */
const SWEEPS_FOR_ANSWER = 5;

/**
 * Node enforces no request timeout once its server is closing, so one stalled caller would hold a shutdown for
 * ever. This closes each connection that is not owed an answer to a whole request.
 */
export function closeStalledConnections(fastify: FastifyInstance): void {
  const { server } = fastify;
  const responses = new Map<Socket, ServerResponse | undefined>();
  server.on('connection', (socket: Socket) => {
    responses.set(socket, undefined);
    socket.once('close', () => responses.delete(socket));
  });
  server.on('request', ({ socket }: IncomingMessage, response: ServerResponse) =>
    responses.set(socket, response),
  );

  const sweepsSinceAnswer = new Map<Socket, number>();
  function sweep(): void {
    for (const [socket, response] of responses) {
      if (response?.writableEnded) {
        const sweeps = (sweepsSinceAnswer.get(socket) ?? 0) + 1;
        sweepsSinceAnswer.set(socket, sweeps);
        if (response.writableFinished || sweeps > SWEEPS_FOR_ANSWER) socket.destroy();
      } else if (!response?.req.complete && !response?.headersSent) {
        writeProblem(socket, new CisError('service_quiesced'));
      }
    }
  }
  fastify.addHook('preClose', (done) => {
    const sweeps = setInterval(sweep, SWEEP_INTERVAL_MS);
    server.once('close', () => clearInterval(sweeps));
    done();
  });
}
