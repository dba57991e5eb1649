import { z } from 'zod';

export interface ResponseSchema {
  name: string;
  jsonSchema: object;
}

export interface SchemaOptions {
  /**
   * Keeps lengths, counts and patterns. As a sampling grammar they make a small model stop and cite properly.
   * A hosted model is better without: Gemini refuses counted lists of objects, and elsewhere one long
   * sentence would fail a whole report.
   */
  boundedSchema?: boolean;
}

const BOUNDS = ['minItems', 'maxItems', 'maxLength', 'pattern'];

type Converted = WeakMap<z.ZodType, ResponseSchema['jsonSchema']>;
const converted: Record<'bounded' | 'unbounded', Converted> = {
  bounded: new WeakMap(),
  unbounded: new WeakMap(),
};

function convert(draft: z.ZodType, options: SchemaOptions): ResponseSchema['jsonSchema'] {
  const { $schema, ...jsonSchema } = z.toJSONSchema(draft, {
    override({ jsonSchema: node }) {
      if (!options.boundedSchema) for (const keyword of BOUNDS) Reflect.deleteProperty(node, keyword);
    },
  });
  return jsonSchema;
}

export function responseSchemaOf(name: string, draft: z.ZodType, options: SchemaOptions): ResponseSchema {
  const known = options.boundedSchema ? converted.bounded : converted.unbounded;
  const jsonSchema = known.get(draft) ?? convert(draft, options);
  known.set(draft, jsonSchema);
  return { name, jsonSchema };
}
