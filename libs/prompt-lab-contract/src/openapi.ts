import { type ContractClass, jsonSchemaOf, Problem } from '@cis/contracts';
import { ERASURE_OPERATIONS } from './erasure';
import { EXPERIMENT_OPERATIONS } from './experiments';
import { LABEL_OPERATIONS } from './labels';
import { type Operation, PROMPT_LAB_API_PATH } from './operation';
import { SET_OPERATIONS } from './sets';
import { SNAPSHOT_OPERATIONS } from './snapshot-operations';

const OPERATIONS = [
  ...SNAPSHOT_OPERATIONS,
  ...EXPERIMENT_OPERATIONS,
  ...LABEL_OPERATIONS,
  ...SET_OPERATIONS,
  ...ERASURE_OPERATIONS,
];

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

function describe(operation: Operation): object {
  const { path, operationId, summary, query = {}, headers = {}, body, form, answers, problems } = operation;
  const inPath = path.match(/(?<=\{)\w+/g) ?? [];
  return {
    operationId,
    summary,
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
      ...Object.entries(query).map(([name, parameter]) => ({ name, in: 'query', ...parameter })),
      ...Object.entries(headers).map(([name, parameter]) => ({ name, in: 'header', ...parameter })),
    ],
    requestBody: (body ?? form) && {
      required: true,
      content: { ...(body && content(body)), ...(form && content(form, 'multipart/form-data')) },
    },
    responses: Object.fromEntries<object>([
      ...Object.entries(answers).map(
        ([status, [description, contract]]) =>
          [
            status,
            {
              description,
              content: contract === 'text/html' ? { [contract]: {} } : contract && content(contract),
            },
          ] as const,
      ),
      ...Object.entries({ ...COMMON_PROBLEMS, ...((body ?? form) && BODY_PROBLEMS), ...problems }).map(
        ([status, description]) =>
          [status, { description, content: content(Problem, 'application/problem+json') }] as const,
      ),
    ]),
  };
}

export function promptLabOpenApi(): object {
  const contracts = OPERATIONS.flatMap(({ body, form, answers }) => [
    body,
    form,
    ...Object.values(answers).map(([, contract]) => contract),
  ]).filter((contract) => typeof contract === 'function');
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
