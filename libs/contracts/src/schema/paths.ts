const FIELD_NAME = /^[A-Za-z_][A-Za-z_]{0,47}\d{0,3}$/;

export const UNKNOWN_FIELD_RULE = 'is not a field of this contract';

/** A sender can put anything in a key, so only one that looks like a field name is repeated. */
export function memberPath(parent: string, key: string): string {
  const name = FIELD_NAME.test(key) ? key : '*';
  return parent ? `${parent}.${name}` : name;
}
