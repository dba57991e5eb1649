import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { type LoopbackServer, serveOnLoopback } from '@cis/e2e';
import type { ModelCall } from '../history';

/** A language tag reaches the prompt of every model, a picture's too, so its private part can name the request. */
export const languageNaming = (requestId: string): string => `es-x-${requestId}`;
const NAMED_REQUEST = /\bes-x-(r\d+)/;

interface ChatBody {
  response_format: { json_schema: { name: string } };
}

/** Stands between the workers and the scripted provider, and notes who asked what. */
export class ModelTap implements Disposable {
  readonly calls: ModelCall[] = [];
  private server?: LoopbackServer;

  private constructor(private readonly providerUrl: string) {}

  static async start(providerUrl: string): Promise<ModelTap> {
    const tap = new ModelTap(providerUrl);
    tap.server = await serveOnLoopback((request, response) => {
      tap.forward(request, response).catch(() => response.destroy());
    });
    return tap;
  }

  baseUrlFor(worker: string): string {
    return `${String(this.server?.url)}/${encodeURIComponent(worker)}`;
  }

  [Symbol.dispose](): void {
    this.server?.close();
  }

  private async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once('close', () => hangUp.abort());
    const body = await text(request);
    const call: ModelCall = {
      requestId: NAMED_REQUEST.exec(body)?.[1] ?? 'unnamed',
      step: (JSON.parse(body) as ChatBody).response_format.json_schema.name,
      worker: decodeURIComponent(String(request.url?.split('/')[1])),
      startMs: Date.now(),
      endMs: Date.now(),
    };
    const serial = this.calls.push(call);
    try {
      const answer = await fetch(`${this.providerUrl}/api/v1/chat/completions`, {
        method: 'POST',
        body,
        signal: hangUp.signal,
      });
      // Like a real model's, no two answers are alike. Otherwise a second run would pass for the first.
      const stamped = (await answer.text()).replaceAll('[scripted]', `[scripted ${serial}]`);
      response
        .writeHead(answer.status, Object.fromEntries([...answer.headers].filter(isForwarded)))
        .end(stamped);
      call.status = answer.status;
    } finally {
      call.endMs = Date.now();
    }
  }
}

function isForwarded([name]: [string, string]): boolean {
  return name === 'content-type' || name === 'retry-after';
}
