import { type ContractClass, jsonSchemaOf, Problem } from '@cis/contracts';
import { ERASURE_OPERATIONS } from './erasure';
import { EXPERIMENT_OPERATIONS } from './experiments';
import { type Operation, PROMPT_LAB_API_PATH } from './operation';
import { SNAPSHOT_OPERATIONS } from './snapshot-operations';

const OPERATIONS = [...SNAPSHOT_OPERATIONS, ...EXPERIMENT_OPERATIONS, ...ERASURE_OPERATIONS];

const COMMON_PROBLEMS = {
  400: 'The request is invalid.',
  401: 'The token is missing or unknown.',
  503: 'A dependency is away, a clean-up is unfinished, or a rollout holds back new work.',
};

const BODY_PROBLEMS = {
  408: 'The body took too long to arrive.',
  429: 'Too many bytes are in flight.',
};

const content = (contract: ContractClass, mediaType = 'application/json') => ({
  [mediaType]: { schema: { $ref: `#/components/schemas/${contract.name}` } },
});

function describe({ path, operationId, summary, query = {}, body, answers, problems }: Operation): object {
  const inPath = path.match(/(?<=\{)\w+/g) ?? [];
  return {
    operationId,
    summary,
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
      ...Object.entries(query).map(([name, parameter]) => ({ name, in: 'query', ...parameter })),
    ],
    requestBody: body && { required: true, content: content(body) },
    responses: Object.fromEntries<object>([
      ...Object.entries(answers).map(
        ([status, [description, contract]]) =>
          [status, { description, content: contract && content(contract) }] as const,
      ),
      ...Object.entries({ ...COMMON_PROBLEMS, ...(body && BODY_PROBLEMS), ...problems }).map(
        ([status, description]) =>
          [status, { description, content: content(Problem, 'application/problem+json') }] as const,
      ),
    ]),
  };
}

export function promptLabOpenApi(): object {
  const contracts = OPERATIONS.flatMap(({ body, answers }) => [
    body,
    ...Object.values(answers).map(([, contract]) => contract),
  ]).filter((contract) => contract !== undefined);
  return {
    openapi: '3.1.0',
    info: { title: 'Wardian CIS Prompt Lab', version: '1' },
    servers: [{ url: PROMPT_LAB_API_PATH }],
    security: [{ bearer: [] }],
    paths: Object.fromEntries(
      [...Map.groupBy(OPERATIONS, ({ path }) => path)].map(([path, operations]) => [
        path,
        Object.fromEntries(operations.map((operation) => [operation.method, describe(operation)])),
      ]),
    ),
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(
        [...contracts, Problem].map((contract) => [contract.name, jsonSchemaOf(contract)]),
      ),
    },
  };
}
