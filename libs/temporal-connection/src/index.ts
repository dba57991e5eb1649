export { withAbortSignal } from './abort';
export { connectionOptions, createTemporalClient, dataConverter } from './connection';
export { hasStatus } from './grpc-status';
export { heartbeatIntervalMs } from './heartbeats';
export { EncryptionCodec, encryptionKeyIdOf } from './payload-codec';
export { openPayload, sealPayload } from './payloads';
export { TemporalSettings } from './temporal.settings';
