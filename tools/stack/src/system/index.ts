export { appNames, appUrl, enabledAppNames, startApp, untilReady, type AppOptions } from './app-process';
export {
  addressesOf,
  generateSecrets,
  localSettings,
  scriptedProviderSettings,
  serverSettings,
  type ServerAddresses,
  type Settings,
} from './local-settings';
export { DEFAULT_RETENTION_DAYS, provision, type Provisioned, type ProvisionOptions } from './provision';
export { resultTopics } from './provision-topics';
export { superviseApp } from './supervised-app';
