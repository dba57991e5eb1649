import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { readBehaviour } from './behaviour';
import { audioTranscriptions } from './groq';
import { chatCompletions } from './openrouter';
import { errorBody, type Reply } from './protocol';
import { Rejection } from './rejection';
import { type Exchange, Script } from './script';
import { parseJsonBody } from './shape';

const OPENROUTER_PREFIX = '/api/v1';
const GROQ_PREFIX = '/openai/v1';

export interface ScriptedProvider {
  url: string;
  /** The variables that point the apps at it. */
  settings: { OPENROUTER_BASE_URL: string; GROQ_BASE_URL: string };
  close(): Promise<void>;
}

const ok = (body: unknown = {}): Reply => ({ status: 200, body });

async function route(script: Script, exchange: Exchange): Promise<Reply | undefined> {
  switch (`${exchange.request.method ?? ''} ${exchange.path}`) {
    case `POST ${OPENROUTER_PREFIX}/chat/completions`:
      return script.play(chatCompletions, exchange);
    case `POST ${GROQ_PREFIX}/audio/transcriptions`:
      return script.play(audioTranscriptions, exchange);
    // What `cis doctor` asks. These cost nothing at a real provider, so they are not among the calls.
    case `GET ${OPENROUTER_PREFIX}/key`:
      return ok({ data: { limit_remaining: null } });
    case `GET ${GROQ_PREFIX}/models`:
      return ok({ object: 'list', data: [] });
    case 'GET /requests':
      return ok(script.log.requests);
    case 'GET /requests/count':
      return ok({ count: script.log.count, held: script.heldCount });
    case 'DELETE /requests':
      script.log.clear();
      return ok();
    case 'PUT /behaviour':
      script.behave(readBehaviour(parseJsonBody(exchange.bytes)));
      return ok();
    case 'POST /release':
      script.release();
      return ok();
    case 'GET /healthz':
      return ok();
    default:
      throw new Rejection('There is no such route', 404, 'not_found');
  }
}

function failureReply(error: unknown): Reply {
  const { status, message, errorType } =
    error instanceof Rejection ? error : new Rejection(String(error), 500, 'server');
  return { status, body: errorBody(status, message, { error_type: errorType }) };
}

async function serve(script: Script, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [path = ''] = (request.url ?? '').split('?', 1);
  const reply = await request
    .toArray()
    .then((chunks: Buffer[]) => route(script, { path, bytes: Buffer.concat(chunks), request, response }))
    .catch(failureReply);
  if (!reply) return;
  const { status, headers, body } = reply;
  response.writeHead(status, {
    'content-type': typeof body === 'string' ? 'text/plain' : 'application/json',
    ...headers,
  });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** A test server that speaks OpenRouter's and Groq's protocols. */
export async function startScriptedProvider({
  port = 0,
  host = '127.0.0.1',
} = {}): Promise<ScriptedProvider> {
  const script = new Script();
  // Clients close idle connections first. If the server did, a call could meet a reset that nobody scripted.
  const server = createServer(
    { keepAliveTimeout: 0 },
    (request, response) => void serve(script, request, response),
  );
  await once(server.listen(port, host), 'listening');
  const url = `http://${host}:${(server.address() as AddressInfo).port}`;
  return {
    url,
    settings: { OPENROUTER_BASE_URL: url + OPENROUTER_PREFIX, GROQ_BASE_URL: url + GROQ_PREFIX },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
