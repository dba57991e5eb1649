import { sha256Hex } from '@cis/canonicalization';
import { CisError } from '@cis/contracts/core';

const CHECK_CHARACTERS = 8;

/** A place in a listing is a page of Temporal's, and the execution on it that was read last. */
export interface Place {
  token: string;
  after: string;
}

/** It begins with a checksum, since Temporal answers a token that was cut short as it answers in an outage. */
export function cursorOf({ token, after }: Place): string {
  const place = `${after}.${token}`;
  return `${sha256Hex(place).slice(0, CHECK_CHARACTERS)}.${place}`;
}

export function placeOf(cursor: string): Place {
  const [, after = '', token = ''] = cursor.split('.');
  if (cursorOf({ token, after }) === cursor) return { token, after };
  throw new CisError('invalid_request', {
    details: [{ path: 'cursor', rule: 'must be the whole of one that a listing gave' }],
  });
}
