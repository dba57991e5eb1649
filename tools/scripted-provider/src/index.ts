export type { Behaviour, Rule } from './behaviour';
export { ScriptedProviderClient } from './client';
export { SCRIPTED_MARK } from './protocol';
export type { RecordedRequest } from './request-log';
export { type ScriptedProvider, startScriptedProvider } from './server';
