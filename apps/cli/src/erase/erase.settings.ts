import type { Keyring } from '@cis/canonicalization';
import { FeatureSettings, Setting, type SettingsRule } from '@cis/runtime';

export class EraseSettings {
  @Setting.keyring('Signs the statement.', { required: true })
  FLOW_CANCELLATION_KEYS!: Keyring;

  @Setting.url("The address of Prompt Lab's API, where the deployment has one.")
  PROMPT_LAB_URL?: string;

  @Setting.secret('The token for Prompt Lab.')
  CIS_INTERNAL_API_TOKEN?: string;

  static readonly rules: SettingsRule = function* (read) {
    const { PROMPT_LAB_URL: url, CIS_INTERNAL_API_TOKEN: token } = read(EraseSettings);
    if (read(FeatureSettings).promptLabEnabled && !url)
      yield 'PROMPT_LAB_URL is required with ENABLE_CIS_PROMPT_LAB, since snapshots hold chats';
    if (url && !token) yield 'CIS_INTERNAL_API_TOKEN is required with PROMPT_LAB_URL';
  };
}
