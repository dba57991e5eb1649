import { type LoopbackServer, serveOnLoopback } from './loopback-server';

export const FENCE_TOKEN = 'fence-token';

export interface FenceServer extends LoopbackServer {
  /** The request id of each question so far. */
  asked: string[];
  /** Decides each answer. `count` is 1 for a request's first question. */
  answer: (requestId: string, count: number) => { status?: number; body: unknown };
}

export async function startFenceServer(): Promise<FenceServer> {
  const state: Omit<FenceServer, keyof LoopbackServer> = {
    asked: [],
    answer: () => ({ body: { canceled: false } }),
  };
  const server = await serveOnLoopback((request, response) => {
    const query = new URL(request.url ?? '', 'http://fence').searchParams;
    const requestId = query.get('request_id');
    if (request.headers.authorization !== `Bearer ${FENCE_TOKEN}` || !requestId || !query.get('tenant_id')) {
      response.writeHead(401).end();
      return;
    }
    state.asked.push(requestId);
    const { status = 200, body } = state.answer(
      requestId,
      state.asked.filter((asked) => asked === requestId).length,
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  return Object.assign(state, server);
}
