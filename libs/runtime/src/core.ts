// This part of the runtime loads no Nest, so the code that goes into the client package may import it.
import 'reflect-metadata';

export { Injectable } from './injectable';
export { errorFields, type EventLog, type LogFields } from './log-fields';
export { pause } from './quiesce';
export { FeatureSettings } from './settings/feature.settings';
export {
  type Environment,
  loadSettings,
  SettingsError,
  settingsFrom,
  type SettingsReader,
  type SettingsRule,
} from './settings/load-settings';
export { Setting } from './settings/setting';
export { TopicSettings } from './settings/topic.settings';
