import type { LifecycleRule } from '@aws-sdk/client-s3';
import { expiryDays } from './lifecycle-rules';

const PREFIX = 'flow-artifacts/report_split/';
const OLD_STYLE = { Filter: undefined, Prefix: 'logs/' };
const rule = (changes: Partial<LifecycleRule> = {}): LifecycleRule => ({
  Status: 'Enabled',
  Filter: { Prefix: PREFIX },
  Expiration: { Days: 8 },
  ...changes,
});

describe('expiryDays', () => {
  it.each<[string, LifecycleRule[], number | undefined]>([
    ['no rule', [], undefined],
    ['the sooner of two rules', [rule(), rule({ Filter: {}, Expiration: { Days: 3 } })], 3],
    ['a rule on a wider prefix', [rule({ Filter: { Prefix: 'flow-' } })], 8],
    ['a rule on part of the prefix', [rule({ Filter: { Prefix: `${PREFIX}a` } })], undefined],
    ['an old-style rule on another prefix', [rule(OLD_STYLE)], undefined],
    ['a disabled rule', [rule({ Status: 'Disabled' })], undefined],
    [
      'a tagged rule',
      [rule({ Filter: { And: { Prefix: PREFIX, Tags: [{ Key: 'a', Value: 'b' }] } } })],
      undefined,
    ],
    ['a rule for large objects', [rule({ Filter: { ObjectSizeGreaterThan: 9 } })], undefined],
    ['a rule with a date', [rule({ Expiration: { Date: new Date(0) } })], undefined],
  ])('reads %s', (_, rules, days) => {
    expect(expiryDays(rules, PREFIX, false)).toBe(days);
  });

  it.each([
    [undefined, undefined],
    [{ NoncurrentDays: 1 }, 8],
    [{ NoncurrentDays: 30 }, 37],
    [{ NoncurrentDays: 1, NewerNoncurrentVersions: 2 }, undefined],
  ])('counts old versions kept by %j in a versioned bucket', (expiry, days) => {
    expect(expiryDays([rule({ NoncurrentVersionExpiration: expiry })], PREFIX, true)).toBe(days);
  });
});
