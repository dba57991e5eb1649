import type {
  CapabilitiesManifest,
  Chat,
  DailyOutput,
  DetailedMessage,
  FlowResultEnvelope,
  FlowRunEnvelope,
  FlowRunRequest,
  FlowRunResult,
  InitialIngestionOutput,
  InterWeekOutput,
  MinimalFlowRunResult,
  PrivacyRequest,
  RequestAddress,
  RequestPayload,
  UrgentTriageOutput,
} from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';

/** Hears of events by a fixed name, with ids, codes and counts. `console` will do. */
export type ClientLog = Record<'info' | 'warn' | 'error', (event: string, fields?: object) => void>;

export interface ClientOptions {
  /** Use this manifest, and ask the API for none. */
  capabilities?: CapabilitiesManifest;
  log?: ClientLog;
}

export interface CallOptions {
  /** Aborting ends the wait, with the signal's reason. What was sent stays sent. */
  signal?: AbortSignal;
}

export interface SendOptions extends CallOptions {
  /** Upload the request even if it is small. */
  byReference?: boolean;
  /** The envelope as it was serialized elsewhere. These very bytes are sent. */
  bytes?: Uint8Array;
}

/** A record's value, as bytes, as text or parsed. */
export type Received = Uint8Array | string | object | null;

/** Where a record is in Kafka. */
export interface Place {
  topic: string;
  partition: number;
  offset: number;
}

export interface Sent extends Place {
  by_reference: boolean;
}

export interface Cancellation extends RequestAddress {
  /** The default is a new one. */
  command_id?: string;
  reason_code?: string;
}

export type CisMessage = Omit<DetailedMessage, 'cis_label'>;

export interface CisConversation {
  chat: Chat;
  messages: CisMessage[];
}

export interface CisRequest<Name extends Flow = Flow> extends Pick<FlowRunRequest, 'settings'> {
  flow: Name;
  recipe?: `${NoInfer<Name>}-${'text-only' | 'all-media'}` | null;
  payload: Omit<RequestPayload, 'conversations' | 'cis_skipped'> & {
    conversations?: CisConversation[] | null;
  };
}

/** An envelope before it has a version and signatures. */
export interface Draft<Name extends Flow = Flow> extends Pick<
  FlowRunEnvelope,
  'tenant_id' | 'request_id' | 'trace_id' | 'result_delivery'
> {
  payload: CisRequest<Name>;
  /** The defaults are `protected` and `masked`. */
  privacy_request?: Partial<Pick<PrivacyRequest, 'requested_mode' | 'input_protection'>>;
}

export interface Envelope<Name extends Flow = Flow> extends Omit<FlowRunEnvelope, 'payload'> {
  payload?: CisRequest<Name> | null;
}

export interface Outputs {
  'daily-summary-and-notifications-report': DailyOutput;
  'initial-ingestion-report': InitialIngestionOutput;
  'inter-week-report': InterWeekOutput;
  'urgent-triage-report': UrgentTriageOutput;
}

/** With more than one flow, checking `flow` narrows `output`. */
type Of<Shape, Name extends Flow> = Name extends Flow
  ? Omit<Shape, 'flow' | 'output'> & { flow: Name; output: Outputs[Name] }
  : never;

export type FullReport<Name extends Flow = Flow> = Of<FlowRunResult, Name>;
export type MinimalReport<Name extends Flow = Flow> = Of<MinimalFlowRunResult, Name>;
export type Report<Name extends Flow = Flow> = FullReport<Name> | MinimalReport<Name>;

type Outcome = Omit<FlowResultEnvelope, 'status' | 'result' | 'error'>;

/** A result envelope that passed every check. A stored report has been fetched into `result`. */
export type VerifiedResult<Name extends Flow = Flow> =
  (Outcome & { status: 'completed'; result: Report<Name> }) | (Outcome & { status: 'failed'; error: string });

/** Over HTTP there is no envelope. The request id is the idempotency key. */
export type HttpDraft<Name extends Flow = Flow> = Pick<Draft<Name>, 'tenant_id' | 'request_id' | 'payload'>;

/** What the HTTP API says of a run. */
export type Run<Name extends Flow = Flow> = { run_id: string } & (
  | { status: 'completed'; result: FullReport<Name> }
  | { status: 'failed'; error: string }
  | { status: 'canceled' }
  | { status: 'running' }
);

export type EndedRun<Name extends Flow = Flow> = Exclude<Run<Name>, { status: 'running' }>;
