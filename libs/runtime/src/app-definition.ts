import type { Type } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { FeatureSettings } from './settings/feature.settings';
import {
  type Environment,
  loadSettings,
  type SettingsClass,
  type SettingsReader,
  type SettingsRule,
  type UnusedSettings,
} from './settings/load-settings';
import { PrivacySettings } from './settings/privacy.settings';
import { ProcessSettings } from './settings/process.settings';
import { describeSettings, type SettingDescription } from './settings/setting';
import { TracingSettings } from './tracing/tracing.settings';

export interface AppDefinition {
  name: string;
  module: Type;
  /** Checked at start-up, then injectable by class. Process, feature, privacy and tracing settings are always there. */
  settings: readonly SettingsClass[];
  /** Rules that hold for this app alone. */
  rules?: readonly SettingsRule[];
  /** Classes that it will not act on. Their cross-field rules are skipped, so it needs none of their secrets. */
  unused?: UnusedSettings;
  /** Runs before the app listens: the place to connect a transport or a body parser. */
  configure?: (app: NestFastifyApplication) => void | Promise<void>;
}

export function settingsClassesOf(definition: AppDefinition): SettingsClass[] {
  return [
    ...new Set([ProcessSettings, FeatureSettings, PrivacySettings, TracingSettings, ...definition.settings]),
  ];
}

export interface DescribedSetting extends SettingDescription {
  /** The default as one would write it, or nothing. */
  fallback: string;
}

export function describeAppSettings(definition: AppDefinition): DescribedSetting[] {
  return settingsClassesOf(definition).flatMap((settingsClass) => {
    const defaults = new settingsClass() as Record<string, unknown>;
    const written = (name: string) =>
      [defaults[name]]
        .flat()
        .filter((value) => typeof value !== 'object')
        .join();
    return describeSettings(settingsClass).map((setting) => ({
      ...setting,
      fallback: written(setting.name),
    }));
  });
}

/** The start-up check of an app's settings. Throws a SettingsError that lists every problem. */
export function loadAppSettings(definition: AppDefinition, environment?: Environment): SettingsReader {
  return loadSettings(settingsClassesOf(definition), environment, definition.rules, definition.unused);
}
