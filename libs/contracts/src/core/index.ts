// This part of the contracts loads no validator and no Node module, so it may enter the workflow sandbox.
export { definitionOf, ERROR_AREAS, type ErrorCode, isErrorCode } from './errors/catalogue';
export { causeOf, ServerFailure } from './errors/cause';
export { CisError, hasErrorCode, type Violation } from './errors/cis-error';
export type { ErrorDefinition, FailureClass, SenderAction } from './errors/definition';
export { isOutage } from './errors/outage';
export * from './json';
export * from './media-copies';
export * from './media-items';
export * from './media-projection';
export * from './media-results';
export * from './message-types';
export type * from './report-attempt';
export * from './run-scope';
export * from './run-tally';
export * from './shrink-media';
export * from './timestamps';
export * from './file-tags';
export * from './unread-parts';
export * from './usage';
export * from './vocabulary';

export type { FlowArtifactRef } from '../envelopes/artifact-ref';
export type { Conversation, Message } from '../request/conversation';
export type { FlowRunRequest } from '../request/flow-run-request';
export type { FlowRunResult } from '../results/flow-run-result';
export type { MediaIdentity, MediaInsight, MediaIssue, MediaResult } from '../results/media-result';
export type { ModelTrace, ModelUsage } from '../results/model-trace';
export type { PrivacyDecision } from '../side-contracts/privacy';
