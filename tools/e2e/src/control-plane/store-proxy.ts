import { request } from 'node:http';
import { type Gate, type LoopbackServer, serveOnLoopback } from './loopback-server';

export interface StoreRule {
  method: string;
  pathIncludes: string;
  action: 'fail' | Gate;
}

/** Stands between an app and the real store, to fail or hold chosen calls. */
export async function startStoreProxy(storeUrl: string): Promise<LoopbackServer & { rules: StoreRule[] }> {
  const rules: StoreRule[] = [];
  const server = await serveOnLoopback((incoming, outgoing) => {
    const { method, url: path = '/', headers } = incoming;
    const action = rules.find((rule) => rule.method === method && path.includes(rule.pathIncludes))?.action;
    if (action === 'fail') {
      incoming.resume().on('end', () => outgoing.writeHead(503).end());
      return;
    }
    void Promise.resolve(action?.pass()).then(() => {
      const upstream = request(storeUrl, { method, path, headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      incoming.pipe(upstream).on('error', () => outgoing.destroy());
    });
  });
  return { ...server, rules };
}
