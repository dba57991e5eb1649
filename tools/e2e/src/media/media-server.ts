import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LOOPBACK } from '@cis/stack';

/** In every URL, so that a test can look for it where no URL may be. */
export const URL_SECRET = 'signed-url-secret';

export interface ServedFile {
  url: string;
  /** One for each request so far. */
  responses: ServerResponse[];
}

/** Stands in for the place where CP keeps media. It never says what type a file is. */
export class MediaServer implements AsyncDisposable {
  private readonly routes = new Map<string | undefined, (response: ServerResponse) => void>();
  private readonly server = createServer((request, response) => this.routes.get(request.url)?.(response));

  static async start(): Promise<MediaServer> {
    const media = new MediaServer();
    await once(media.server.listen(0, LOOPBACK), 'listening');
    return media;
  }

  /** For MEDIA_ALLOWED_PRIVATE_HOSTS. */
  get place(): string {
    return `${this.host}/files`;
  }

  private get host(): string {
    return `${LOOPBACK}:${(this.server.address() as AddressInfo).port}`;
  }

  serve(content: Buffer | ((response: ServerResponse) => unknown), folder = 'files'): ServedFile {
    const path = `/${folder}/${randomUUID()}?key=${URL_SECRET}`;
    const responses: ServerResponse[] = [];
    this.routes.set(path, (response) => {
      responses.push(response);
      if (typeof content === 'function') content(response);
      else response.end(content);
    });
    return { url: `http://${this.host}${path}`, responses };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.server.closeAllConnections();
    await this.server[Symbol.asyncDispose]();
  }
}
