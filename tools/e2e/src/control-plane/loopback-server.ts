import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface LoopbackServer {
  url: string;
  close(): void;
}

export async function serveOnLoopback(listener: RequestListener): Promise<LoopbackServer> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}

/** A point at which a test stops a request until it lets go. */
export class Gate {
  private readonly arrival = Promise.withResolvers<undefined>();
  private readonly opening = Promise.withResolvers<undefined>();
  readonly reached = this.arrival.promise;

  pass(): Promise<undefined> {
    this.arrival.resolve(undefined);
    return this.opening.promise;
  }

  open(): void {
    this.opening.resolve(undefined);
  }
}
