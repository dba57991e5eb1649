import { tenantHintOf } from './tenant-hint';

const ENVELOPE = { payload: { texts: ['it said "tenant_id": "south"', 'tenant_id'] }, tenant_id: 'north' };

it.each([
  ['minified JSON', JSON.stringify(ENVELOPE), 'north'],
  ['indented JSON with CRLF', JSON.stringify(ENVELOPE, null, 2).replaceAll('\n', '\r\n'), 'north'],
  ['the start of a very long id', JSON.stringify({ tenant_id: 'n'.repeat(9000) }), 'n'.repeat(254)],
  ['a record without a tenant', '{"tenant_id":null,"request_id":"day-1"}', undefined],
  ['bytes that are no JSON', 'hello', undefined],
  ['a record without a value', null, undefined],
])('reads %s', (_case, text, hint) => {
  expect(tenantHintOf({ value: text === null ? null : Buffer.from(text) })).toBe(hint);
});
