import type { ContractVersion } from '@cis/contracts';

/** The broker reads any version from any of its topics, and one named after the version is the usual place. */
export function runsTopic(topics: readonly string[], { number }: ContractVersion): string {
  return topics.find((name) => name.endsWith(`.v${number}`)) ?? String(topics[0]);
}
