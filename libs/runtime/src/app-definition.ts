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
import { TopicSettings } from './settings/topic.settings';
import { ProcessSettings } from './settings/process.settings';
import { describeSettings, type SettingDescription } from './settings/setting';
import { TracingSettings } from './tracing/tracing.settings';

export interface AppDefinition {
  name: string;
  module: Type;
  /**
   * These are checked at start-up, and can then be injected by class. Process, feature, privacy and tracing
   * settings are always included.
   */
  settings: readonly SettingsClass[];
  /** These rules hold for this app alone. */
  rules?: readonly SettingsRule[];
  /**
   * The app does not act on these classes. Their cross-field rules are skipped, so it needs none of their
   * secrets.
   */
  unused?: UnusedSettings;
  /** This runs before the app listens, so it is the place to connect a transport or a body parser. */
  configure?: (app: NestFastifyApplication) => void | Promise<void>;
}

export function settingsClassesOf(definition: AppDefinition): SettingsClass[] {
  return [
    ...new Set([
      ProcessSettings,
      FeatureSettings,
      PrivacySettings,
      TopicSettings,
      TracingSettings,
      ...definition.settings,
    ]),
  ];
}

export interface DescribedSetting extends SettingDescription {
  /** This is the default as one would write it, or empty if there is none. */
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

/** Checks an app's settings at start-up. Throws a SettingsError that lists every problem. */
export function loadAppSettings(definition: AppDefinition, environment?: Environment): SettingsReader {
  return loadSettings(settingsClassesOf(definition), environment, definition.rules, definition.unused);
}
