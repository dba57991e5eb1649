import type { LifecycleRule } from '@aws-sdk/client-s3';
import { ARTIFACT_KINDS } from '@cis/contracts';
import type { ArtifactSettings } from './artifact.settings';
import { areaPrefix, UNSIGNED_INPUT_PREFIX } from './layout';

const OWN_RULE_PREFIX = 'wardian-cis-';
/** S3 accepts no shorter expiry. */
const SHORTEST_DAYS = 1;

export const isOwnRule = (rule: LifecycleRule): boolean => rule.ID?.startsWith(OWN_RULE_PREFIX) ?? false;

/** Each prefix gets a rule of its own, so that no rule reaches the tombstones. */
export function ownRules(settings: ArtifactSettings): LifecycleRule[] {
  const rule = (name: string, prefix: string, days: number): LifecycleRule => ({
    ID: OWN_RULE_PREFIX + name,
    Status: 'Enabled',
    Filter: { Prefix: prefix },
    Expiration: { Days: days },
    NoncurrentVersionExpiration: { NoncurrentDays: SHORTEST_DAYS },
    AbortIncompleteMultipartUpload: { DaysAfterInitiation: SHORTEST_DAYS },
  });
  return [
    ...ARTIFACT_KINDS.map((area) => rule(area, areaPrefix(area), settings.retentionDays(area))),
    rule('unsigned_input', UNSIGNED_INPUT_PREFIX, settings.retentionDays('flow_run_payload')),
  ];
}

/** S3 refuses to mix rules that have a top-level prefix with rules that have a filter. The meaning stays. */
export function withFilter(rule: LifecycleRule): LifecycleRule {
  const { Prefix, ...rest } = rule as Omit<LifecycleRule, 'Prefix'> & { Prefix?: string };
  // Some stores show an old-style rule with an empty filter beside its prefix.
  const filtered = Object.values(rest.Filter ?? {}).some(Boolean);
  return filtered ? rest : { ...rest, Filter: { Prefix: Prefix ?? '' } };
}

/** Returns undefined for a rule that also filters by tag or size, since it may not cover the whole prefix. */
function prefixOf(rule: LifecycleRule): string | undefined {
  const { And, Tag, ...filter } = withFilter(rule).Filter ?? {};
  const { Prefix, ObjectSizeGreaterThan, ObjectSizeLessThan } = And ?? filter;
  if (Tag || And?.Tags?.length || ObjectSizeGreaterThan || ObjectSizeLessThan) return undefined;
  return Prefix ?? '';
}

/**
 * Returns the days after which the rules remove every object below the prefix, or undefined if some may stay.
 * In a versioned bucket expiry only hides an object, so the days beyond its first as a hidden version count
 * too.
 */
export function expiryDays(rules: LifecycleRule[], prefix: string, versioned: boolean): number | undefined {
  const covering = rules.filter((rule) => {
    const rulePrefix = prefixOf(rule);
    return rule.Status === 'Enabled' && rulePrefix !== undefined && prefix.startsWith(rulePrefix);
  });
  const visibleDays = Math.min(...covering.map((rule) => rule.Expiration?.Days ?? Infinity));
  const hiddenDays = Math.min(
    ...covering.map(({ NoncurrentVersionExpiration: expiry }) =>
      expiry?.NewerNoncurrentVersions ? Infinity : (expiry?.NoncurrentDays ?? Infinity),
    ),
  );
  const days = versioned ? visibleDays + hiddenDays - SHORTEST_DAYS : visibleDays;
  return Number.isFinite(days) ? days : undefined;
}
