export { withAbortSignal } from './abort';
export { connectionOptions, createTemporalClient, dataConverter } from './connection';
export { TemporalSettings } from './temporal.settings';
