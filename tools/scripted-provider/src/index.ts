export type { Behaviour, Rule } from './behaviour';
export { ScriptedProviderClient } from './client';
export type { RecordedRequest } from './request-log';
export { type ScriptedProvider, startScriptedProvider } from './server';
