import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { type LoopbackServer, serveOnLoopback } from '../control-plane/loopback-server';

/** In every URL, so that a test can look for it where no URL may be. */
export const URL_SECRET = 'signed-url-secret';

export interface ServedFile {
  url: string;
  /** One for each request so far. */
  responses: ServerResponse[];
}

type Routes = Map<string | undefined, (response: ServerResponse) => void>;

/** Stands in for the place where CP keeps media. It never says what type a file is. */
export class MediaServer implements AsyncDisposable {
  private constructor(
    private readonly server: LoopbackServer,
    private readonly routes: Routes,
  ) {}

  static async start(): Promise<MediaServer> {
    const routes: Routes = new Map();
    return new MediaServer(
      await serveOnLoopback((request, response) => routes.get(request.url)?.(response)),
      routes,
    );
  }

  /** For MEDIA_ALLOWED_PRIVATE_HOSTS. */
  get place(): string {
    return `${new URL(this.server.url).host}/files`;
  }

  serve(content: Buffer | ((response: ServerResponse) => unknown), folder = 'files'): ServedFile {
    const path = `/${folder}/${randomUUID()}?key=${URL_SECRET}`;
    const responses: ServerResponse[] = [];
    this.routes.set(path, (response) => {
      responses.push(response);
      if (typeof content === 'function') content(response);
      else response.end(content);
    });
    return { url: this.server.url + path, responses };
  }

  [Symbol.asyncDispose](): Promise<void> {
    this.server.close();
    return Promise.resolve();
  }
}
