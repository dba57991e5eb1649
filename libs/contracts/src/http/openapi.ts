import { CapabilitiesManifest } from '../capabilities';
import { MAX_ID_LENGTH } from '../envelopes/flow-run-envelope';
import { FlowRunRequest } from '../request/flow-run-request';
import type { ContractClass } from '../schema/field';
import { jsonSchemaOf } from '../schema/json-schema';
import { MAX_WAIT_SECONDS, Problem, RUN_STATUSES, RunDocument, RunList, RUNS_PER_PAGE } from './documents';

const SCHEMAS = [FlowRunRequest, RunDocument, RunList, Problem, CapabilitiesManifest];

const content = (contract: ContractClass, mediaType = 'application/json') => ({
  [mediaType]: { schema: { $ref: `#/components/schemas/${contract.name}` } },
});
const answer = (description: string, contract: ContractClass) => ({
  description,
  content: content(contract),
});
const problem = (description: string) => ({
  description,
  content: content(Problem, 'application/problem+json'),
});
const header = (name: string, description: string) => ({
  name,
  in: 'header',
  description,
  schema: { type: 'string', minLength: 1, maxLength: MAX_ID_LENGTH },
});

const query = (name: string, description: string, schema: object = { type: 'string' }) => ({
  name,
  in: 'query',
  description,
  schema,
});

const TENANT = header('X-Tenant-Id', "The tenant. A tenant's own token implies it.");
const WAIT = query('wait', 'Seconds to wait for the run to end. The run goes on when the wait is over.', {
  type: 'number',
  minimum: 0,
  maximum: MAX_WAIT_SECONDS,
});
const UNAUTHORIZED = problem('The token is missing or unknown.');
const ANY_RUN_ROUTE = {
  400: problem('The request is invalid.'),
  401: UNAUTHORIZED,
  403: problem('The token belongs to another tenant.'),
  503: problem('A dependency is away, or a rollout holds back new runs.'),
};

export function openApiDocument(): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Wardian Content Intelligence Service', version: '1' },
    security: [{ bearer: [] }],
    paths: {
      '/analyze': {
        post: {
          operationId: 'analyze',
          summary: 'Start a run',
          parameters: [
            TENANT,
            header('Idempotency-Key', 'The request id. With it, a repeated call joins the first run.'),
            WAIT,
          ],
          requestBody: { required: true, content: content(FlowRunRequest) },
          responses: {
            200: answer('The run ended within the wait.', RunDocument),
            202: answer('The run is accepted.', RunDocument),
            408: problem('The body took too long to arrive.'),
            409: problem('The key was used for another request.'),
            413: problem('The request is too large.'),
            429: problem('Too many bytes are in flight. Send it again after `Retry-After`.'),
            ...ANY_RUN_ROUTE,
          },
        },
      },
      '/runs': {
        get: {
          operationId: 'listRuns',
          summary: 'List runs',
          parameters: [
            TENANT,
            query('tenant', 'The same as X-Tenant-Id. With neither, the internal token lists every tenant.'),
            query('since', 'Only runs begun since then: an RFC 3339 time, or an age such as 30m, 2h or 7d.'),
            query('status', 'Only runs in this state.', { type: 'string', enum: RUN_STATUSES }),
            query('error', 'Only runs that failed with this code, or whose report has this notice.'),
            query('limit', 'The most runs on a page.', {
              type: 'integer',
              minimum: RUNS_PER_PAGE.min,
              maximum: RUNS_PER_PAGE.max,
              default: RUNS_PER_PAGE.fallback,
            }),
            query('cursor', 'The `next_cursor` of the page before.'),
          ],
          responses: { 200: answer('A page of runs.', RunList), ...ANY_RUN_ROUTE },
        },
      },
      '/runs/{run_id}': {
        get: {
          operationId: 'getRun',
          summary: 'Read a run',
          parameters: [
            { name: 'run_id', in: 'path', required: true, schema: { type: 'string', format: 'uuid' } },
            TENANT,
            WAIT,
          ],
          responses: {
            200: answer('The run.', RunDocument),
            404: problem('This tenant has no such run.'),
            ...ANY_RUN_ROUTE,
          },
        },
      },
      '/v1/internal/capabilities': {
        get: {
          operationId: 'getCapabilities',
          summary: 'What this deployment can do',
          responses: { 200: answer('The manifest.', CapabilitiesManifest), 401: UNAUTHORIZED },
        },
      },
    },
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(SCHEMAS.map((contract) => [contract.name, jsonSchemaOf(contract)])),
    },
  };
}
