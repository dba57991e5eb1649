import { Ajv, type DefinedError, type ValidateFunction } from 'ajv';
import type { Violation } from '../core/errors/cis-error';
import type { ContractClass } from './field';
import { type FormatName, FORMATS } from './formats';
import { jsonSchemaOf } from './json-schema';
import { memberPath, UNKNOWN_FIELD_RULE } from './paths';

const validators = new Map<ContractClass, ValidateFunction>();

function compile(contract: ContractClass): ValidateFunction {
  const formats = Object.fromEntries(Object.entries(FORMATS).map(([name, { accepts }]) => [name, accepts]));
  const validator = new Ajv({ formats, allowUnionTypes: true, meta: false, validateSchema: false }).compile(
    jsonSchemaOf(contract),
  );
  validators.set(contract, validator);
  return validator;
}

function describe(error: DefinedError, itemPath: string): Violation {
  const path = itemPath + error.instancePath.replace(/\/(\d+)(?=\/|$)/g, '[$1]').replaceAll('/', '.');
  switch (error.keyword) {
    case 'required':
      return { path: memberPath(path, error.params.missingProperty), rule: 'is required' };
    case 'additionalProperties':
      return { path: memberPath(path, error.params.additionalProperty), rule: UNKNOWN_FIELD_RULE };
    case 'format':
      return { path, rule: FORMATS[error.params.format as FormatName].rule };
    case 'enum':
      return { path, rule: `must be one of: ${error.params.allowedValues.filter(Boolean).join(', ')}` };
    case 'minLength':
      return { path, rule: 'must not be empty' };
    case 'type':
      return { path, rule: `must be of type ${[error.params.type].flat().join(' or ')}` };
    default:
      return { path, rule: error.message ?? 'is invalid' };
  }
}

/** Checks one item of a bulk array, some thirty times faster than class-validator, up to its first fault. */
export function bulkViolations(contract: ContractClass, item: unknown, path: string): Violation[] {
  const validator = validators.get(contract) ?? compile(contract);
  return validator(item) ? [] : (validator.errors as DefinedError[]).map((error) => describe(error, path));
}
