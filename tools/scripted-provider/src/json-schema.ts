import { Ajv } from 'ajv';
import { LRUCache } from 'lru-cache';
import RandExp from 'randexp';
import { SCRIPTED_MARK } from './protocol';
import { Rejection } from './rejection';

export interface JsonSchema {
  type?: string | string[];
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  definitions?: Record<string, JsonSchema>;
  const?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: unknown;
  items?: JsonSchema;
  minItems?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

const NOT_IN_STRICT_MODE = ['allOf', 'oneOf', 'not', 'if', 'patternProperties', 'uniqueItems', 'nullable'];

/** From here on null is preferred, which ends a schema that refers to itself. */
const MAX_DEPTH = 10;

const typesOf = ({ type = [] }: JsonSchema) => [type].flat();

function* strictModeFaults(schema: JsonSchema, path: string): Iterable<string> {
  const { properties = {}, required = [], items, anyOf = [] } = schema;
  for (const keyword of NOT_IN_STRICT_MODE)
    if (keyword in schema) yield `${path}: ${keyword} is not permitted`;
  if (typesOf(schema).includes('object')) {
    if (schema.additionalProperties !== false) yield `${path}: additionalProperties must be false`;
    for (const name of Object.keys(properties))
      if (!required.includes(name)) yield `${path}: ${name} must be required`;
  }
  if (typesOf(schema).includes('array') && !items) yield `${path}: an array needs items`;
  const children = [properties, schema.$defs, schema.definitions, items && { items }].flatMap((named = {}) =>
    Object.entries(named),
  );
  for (const [name, child] of [...children, ...anyOf.entries()])
    yield* strictModeFaults(child, `${path}/${name}`);
}

export function assertStrict(schema: JsonSchema): void {
  const [fault] =
    schema.type === 'object' ? strictModeFaults(schema, '#') : ['#: the root must be an object'];
  if (fault) throw new Rejection(`Invalid schema for response_format at ${fault}`);
}

function sampleText({ pattern, minLength = 0, maxLength }: JsonSchema, name: string): string {
  if (pattern === undefined) return `${SCRIPTED_MARK} ${name}`.padEnd(minLength, '.').slice(0, maxLength);
  const generator = new RandExp(pattern);
  generator.randInt = (lowest) => lowest;
  return generator.gen();
}

function sampleNumber(schema: JsonSchema, whole: boolean): number {
  const {
    minimum = -Infinity,
    maximum = Infinity,
    exclusiveMinimum = -Infinity,
    exclusiveMaximum = Infinity,
  } = schema;
  const [low, high] = [Math.max(minimum, exclusiveMinimum), Math.min(maximum, exclusiveMaximum)];
  const candidates = [0, low, Math.floor(low) + 1, high, Math.ceil(high) - 1, (low + high) / 2];
  const fits = (value: number) =>
    value >= low &&
    value <= high &&
    value > exclusiveMinimum &&
    value < exclusiveMaximum &&
    (!whole || Number.isInteger(value));
  return candidates.find(fits) ?? 0;
}

function sample(schema: JsonSchema, root: JsonSchema, name: string, depth: number): unknown {
  const descend = (child: JsonSchema = {}, childName = name) => sample(child, root, childName, depth + 1);
  const suits = (type: unknown) => (type === 'null') === depth > MAX_DEPTH;
  if (schema.$ref !== undefined) {
    const definitions = { '#': root, ...root.$defs, ...root.definitions } as Record<string, JsonSchema>;
    return descend(definitions[schema.$ref.slice(schema.$ref.lastIndexOf('/') + 1)]);
  }
  if ('const' in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf) return descend(schema.anyOf.find(({ type }) => suits(type)) ?? schema.anyOf[0]);

  const type = typesOf(schema).find(suits) ?? typesOf(schema)[0];
  switch (type) {
    case 'object':
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([key, child]) => [key, descend(child, key)]),
      );
    case 'array':
      return Array.from({ length: schema.minItems ?? 0 }, () => descend(schema.items));
    case 'integer':
    case 'number':
      return sampleNumber(schema, type === 'integer');
    case 'boolean':
      return false;
    case 'null':
      return null;
    default:
      return sampleText(schema, name);
  }
}

const outputs = new LRUCache<string, string>({
  max: 64,
  memoMethod(schemaText) {
    const schema = JSON.parse(schemaText) as JsonSchema;
    const ajv = new Ajv({ strict: false, validateFormats: false });
    try {
      const validate = ajv.compile(schema);
      const output = sample(schema, schema, 'text', 0);
      if (validate(output)) return JSON.stringify(output);
      throw new Error(`no output could be made up for it: ${ajv.errorsText(validate.errors)}`);
    } catch (error) {
      throw new Rejection(`Invalid schema for response_format: ${String(error)}`);
    }
  },
});

/** The least that the schema allows, as JSON: shortest arrays, first enum values, and marked texts. */
export function sampleOutput(schema: JsonSchema): string {
  return outputs.memo(JSON.stringify(schema));
}
