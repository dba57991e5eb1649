import 'reflect-metadata';

export { type AppDefinition, type DescribedSetting, loadAppSettings } from './app-definition';
export { Capabilities, offeredVersions } from './capabilities';
export { Health } from './health';
export { Lifecycle } from './lifecycle';
export { errorFields, type LogFields, Logger } from './logger';
export { Metrics } from './metrics';
export { pause, Quiesce } from './quiesce';
export { runApp } from './run-app';
export { sendProblem } from './send-problem';
export { FeatureSettings } from './settings/feature.settings';
export {
  type Environment,
  loadSettings,
  type SettingsClass,
  SettingsError,
  settingsFrom,
  type SettingsReader,
  type SettingsRule,
  type UnusedSettings,
} from './settings/load-settings';
export { PrivacySettings } from './settings/privacy.settings';
export { Setting } from './settings/setting';
export { TopicSettings } from './settings/topic.settings';
export { currentTally, tallyReport, tallyUsage, withTally } from './tally';
export { currentSpan, inSpan, startSpan } from './tracing/current-span';
export * from './settings/report-model.settings';
