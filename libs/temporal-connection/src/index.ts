export { withAbortSignal } from './abort';
export { connectionOptions, createTemporalClient, dataConverter } from './connection';
export { openPayload, sealPayload } from './payloads';
export { TemporalSettings } from './temporal.settings';
