// Usage: node health-check.mjs [healthz | readyz]. Exits with 0 when the app in this container passes that probe.
import { get } from 'node:http';

const TIMEOUT_MS = 4000;

const [probe = 'healthz'] = process.argv.slice(2);
const host = process.env.HTTP_HOST?.trim() || '127.0.0.1';
const port = process.env.HTTP_PORT?.trim() || 8080;

get({ host, port, path: `/${probe}`, signal: AbortSignal.timeout(TIMEOUT_MS) }, (response) => {
  process.exitCode = response.statusCode === 200 ? 0 : 1;
  // The engine keeps this output, which names the parts that fail.
  response.pipe(process.stdout);
}).on('error', (error) => {
  console.error(`No answer from /${probe}: ${error.code}`);
  process.exitCode = 1;
});
