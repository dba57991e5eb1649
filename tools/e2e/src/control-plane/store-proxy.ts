import { request } from 'node:http';
import { type Gate, type LoopbackServer, serveOnLoopback } from './loopback-server';

export interface StoreRule {
  method: string;
  pathIncludes: string;
  action: 'fail' | Gate;
  /** The gate holds the store's answer, so the call has taken effect and its caller does not know. */
  afterwards?: boolean;
}

/** Stands between an app and the real store, to fail or hold chosen calls. */
export async function startStoreProxy(storeUrl: string): Promise<LoopbackServer & { rules: StoreRule[] }> {
  const rules: StoreRule[] = [];
  const server = await serveOnLoopback((incoming, outgoing) => {
    const { method, url: path = '/', headers } = incoming;
    const { action, afterwards } =
      rules.find((rule) => rule.method === method && path.includes(rule.pathIncludes)) ?? {};
    if (action === 'fail') {
      incoming.resume().on('end', () => outgoing.writeHead(503).end());
      return;
    }
    void Promise.resolve(afterwards ? undefined : action?.pass()).then(() => {
      const upstream = request(storeUrl, { method, path, headers }, (answer) => {
        void Promise.resolve(action?.pass()).then(() =>
          answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
        );
      });
      incoming.pipe(upstream).on('error', () => outgoing.destroy());
    });
  });
  return { ...server, rules };
}
