export { chooseVersion } from './capabilities';
export { CisClient } from './cis-client';
export type * from './consumer.types';
export { composeEnvelope, type Signer, type Terms } from './envelope';
export type { SigningTerms } from './sign';
export { type Standing, standingOf, supersedes } from './supersedes';
export { type Ticket, ticketOf } from './ticket';
export { runsTopic } from './topics';
export type * from './types';
export { parseResult } from './verify-result';
export { fromWaha } from './waha/from-waha';
export type * from './waha/waha.types';

export { Keyring } from '@cis/canonicalization';
export type {
  CancellationCommand,
  CancellationReceipt,
  CapabilitiesManifest,
  ContractVersion,
  FlowArtifactRef,
  Notification,
  RequestAddress,
} from '@cis/contracts';
export { CisError, type ErrorCode, type Flow, hasErrorCode, type Violation } from '@cis/contracts/core';
export { SettingsError } from '@cis/runtime/core';
