import type { FoundSettings } from '../settings/find-settings';

/** Its words are fixed text, names of settings and machine codes: never a secret, nor a server's own message. */
export type Finding =
  { status: 'ok'; message: string } | { status: 'warning' | 'failed'; message: string; remedy: string };

export interface Examination {
  found: FoundSettings;
  timeoutSeconds: number;
  /** Where given, the settings are for these apps alone. */
  apps?: string[];
}

export const ok = (message: string): Finding => ({ status: 'ok', message });
export const warning = (message: string, remedy: string): Finding => ({ status: 'warning', message, remedy });
export const failed = (message: string, remedy: string): Finding => ({ status: 'failed', message, remedy });
