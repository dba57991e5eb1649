import { DAILY_FLOW, TRIAGE_FLOW } from '@cis/contracts/core';
import { isUrgent } from './urgency';

it.each([
  ['a triage', { payload: { flow: TRIAGE_FLOW } }, {}, true],
  ['a stored request with the header', { payload_ref: {} }, { 'x-cis-urgent': 'true' }, true],
  ['the header as Python or Go spell it', { payload_ref: {} }, { 'X-Cis-Urgent': 'True ' }, true],
  ['a header that says no', { payload_ref: {} }, { 'x-cis-urgent': 'false' }, false],
  [
    'a Daily with a triage among its prior reports',
    { payload: { flow: DAILY_FLOW, prior: { flow: TRIAGE_FLOW } } },
    {},
    false,
  ],
  ['a Daily', { payload: { flow: DAILY_FLOW } }, {}, false],
])('judges %s', (_, envelope, headers, expected) => {
  expect(isUrgent({ value: Buffer.from(JSON.stringify(envelope)), headers })).toBe(expected);
});

it.each([null, Buffer.from(`{"${TRIAGE_FLOW}"`)])('leaves a record that is no JSON to its turn', (value) => {
  expect(isUrgent({ value, headers: {} })).toBe(false);
});
