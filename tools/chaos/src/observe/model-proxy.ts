import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { type LoopbackServer, serveOnLoopback } from '@cis/e2e';
import type { ModelCall, Probe } from '../history';
import { requestOfUpload } from '../media-files';

/** A language tag reaches the prompt about a picture, so its private part names the request there and in messages. */
export const languageNaming = (requestId: string): string => `es-x-${requestId}`;
const NAMED_REQUEST = /\bes-x-(r\d+)/;
const NAMED_MESSAGE = /\bnote-\w+/g;
/** The first provider refuses the picture of a request whose language tag ends in this. */
export const PICTURE_REFUSED = '-nopic';
const REFUSAL = /content_policy_violation|PROHIBITED_CONTENT/;

interface ChatBody {
  model: string;
  response_format: { json_schema: { name: string } };
}

/** What a call asks, and of which route of the scripted provider. */
function questionIn(bytes: Buffer, url: string) {
  if (url.endsWith('/audio/transcriptions')) {
    const requestId = requestOfUpload(bytes);
    const step = requestId ? 'transcription' : 'probe';
    return { route: '/openai/v1/audio/transcriptions', model: 'speech', step, requestId, text: '' };
  }
  const text = bytes.toString();
  const { model, response_format } = JSON.parse(text) as ChatBody;
  const step = response_format.json_schema.name;
  return { route: '/api/v1/chat/completions', model, step, requestId: NAMED_REQUEST.exec(text)?.[1], text };
}

/** Stands between the workers and the scripted provider, and notes who asked what. */
export class ModelProxy implements Disposable {
  readonly calls: ModelCall[] = [];
  readonly probes: Probe[] = [];
  private server?: LoopbackServer;

  private constructor(private readonly providerUrl: string) {}

  static async start(providerUrl: string): Promise<ModelProxy> {
    const modelProxy = new ModelProxy(providerUrl);
    modelProxy.server = await serveOnLoopback((request, response) => {
      modelProxy.forward(request, response).catch(() => response.destroy());
    });
    return modelProxy;
  }

  baseUrlFor(worker: string, provider: 'first' | 'second'): string {
    return `${String(this.server?.url)}/${encodeURIComponent(worker)}/${provider}`;
  }

  [Symbol.dispose](): void {
    this.server?.close();
  }

  private async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once('close', () => hangUp.abort());
    const body = await buffer(request);
    const { route, model, step, requestId = 'unnamed', text } = questionIn(body, String(request.url));
    const [, worker = '', provider] = String(request.url).split('/').map(decodeURIComponent);
    const messages = [...new Set(text.match(NAMED_MESSAGE))].sort();
    const call: ModelCall = {
      requestId,
      step,
      worker,
      isFallback: provider === 'second',
      messages,
      holdsAnswers: text.includes('[scripted '),
      startMs: Date.now(),
      endMs: Date.now(),
    };
    const isProbe = call.step === 'probe' && call.requestId === 'unnamed' && messages.length === 0;
    const serial = isProbe ? this.probes.push({ worker, model, atMs: call.startMs }) : this.calls.push(call);
    try {
      const answer = await fetch(this.providerUrl + route, {
        method: 'POST',
        headers: { 'content-type': String(request.headers['content-type']) },
        body,
        signal: hangUp.signal,
      });
      // Like a real model's, no two answers are alike. Otherwise a second run would pass for the first.
      // The stamp also names the request in a call that merges answers, and holds no message.
      // A bare number such as 112 would be taken for a crisis line, and cost a correction.
      const stamp = `[scripted n${serial} ${languageNaming(call.requestId)}]`;
      const stamped = (await answer.text()).replaceAll('[scripted]', stamp);
      response
        .writeHead(answer.status, Object.fromEntries([...answer.headers].filter(isForwarded)))
        .end(stamped);
      call.status = answer.status;
      call.isRefused = REFUSAL.test(stamped);
    } finally {
      call.endMs = Date.now();
    }
  }
}

function isForwarded([name]: [string, string]): boolean {
  return name === 'content-type' || name === 'retry-after';
}
