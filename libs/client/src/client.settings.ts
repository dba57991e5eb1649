import type { Keyring } from '@cis/canonicalization';
import { Setting, SettingsError } from '@cis/runtime/core';

/** The client's other settings are the apps' own classes. */
export class ClientSettings {
  @Setting.url('Where `analyze-api` is.')
  ANALYZE_API_URL?: string;

  @Setting.secret("A tenant's token for that API. It takes the place of CIS_INTERNAL_API_TOKEN.")
  CIS_API_TOKEN?: string;

  @Setting.secret('The token that acts for any tenant.')
  CIS_INTERNAL_API_TOKEN?: string;

  @Setting.keyring('Signs cancellation commands and verifies their receipts.')
  FLOW_CANCELLATION_KEYS?: Keyring;
}

/** A setting is asked for when a call needs it, so that a program sets only those that it uses. */
export function needed<Value>(value: Value | undefined, name: string, purpose: string): Value {
  if (value === undefined) throw new SettingsError([`${name} is required to ${purpose}`]);
  return value;
}
