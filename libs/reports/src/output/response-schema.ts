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

export function responseSchemaOf(name: string, draft: z.ZodType, options: SchemaOptions): ResponseSchema {
  const { $schema, ...jsonSchema } = z.toJSONSchema(draft, {
    override({ jsonSchema: node }) {
      if (!options.boundedSchema) for (const keyword of BOUNDS) Reflect.deleteProperty(node, keyword);
    },
  });
  return { name, jsonSchema };
}
