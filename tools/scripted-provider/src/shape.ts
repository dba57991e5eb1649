import { Ajv, type ValidateFunction } from 'ajv';
import { Rejection } from './rejection';

export const ajv = new Ajv({ strict: false, discriminator: true });

/** Gives a function that returns its input typed, or rejects it with the broken rule. */
export function shapeChecker<Shape>(
  name: string,
  validate: ValidateFunction<Shape>,
): (value: unknown) => Shape {
  return (value) => {
    if (validate(value)) return value;
    throw new Rejection(ajv.errorsText(validate.errors, { dataVar: name }));
  };
}

export function parseJsonBody(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new Rejection('The body is not JSON');
  }
}
