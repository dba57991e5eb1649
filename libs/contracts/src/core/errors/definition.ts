/** How a failure is described to a consumer that negotiated safe failures. */
export type FailureClass = 'request_contract' | 'policy' | 'timeout' | 'processing' | 'transport';

/** What the sender does next: send the same id again, send a corrected request under a new id, or stop. */
export type SenderAction = 'resend' | 'new_id' | 'stop';

export interface ErrorDefinition {
  /** Whether CIS itself tries again: a Temporal attempt, or a Kafka record left uncommitted. */
  readonly kind: 'permanent' | 'transient';
  readonly action: SenderAction;
  readonly failureClass: FailureClass;
  readonly httpStatus: number;
  /** Fixed text for the docs and for diagnostics. */
  readonly meaning: string;
}

const define =
  (defaults: Omit<ErrorDefinition, 'meaning'>) =>
  (meaning: string, overrides: Partial<ErrorDefinition> = {}): ErrorDefinition => ({
    ...defaults,
    meaning,
    ...overrides,
  });

/** The request breaks a contract or a limit. */
export const requestFault = define({
  kind: 'permanent',
  action: 'new_id',
  failureClass: 'request_contract',
  httpStatus: 400,
});

/** The request is well formed, and CIS will not run it. */
export const policyRejection = define({
  kind: 'permanent',
  action: 'stop',
  failureClass: 'policy',
  httpStatus: 403,
});

/** Work failed, and another attempt would fail alike. */
export const permanentFailure = define({
  kind: 'permanent',
  action: 'new_id',
  failureClass: 'processing',
  httpStatus: 500,
});

/** Work failed, and gets its remaining attempts. After those the run is closed, so its id is used up. */
export const transientFailure = define({
  kind: 'transient',
  action: 'new_id',
  failureClass: 'processing',
  httpStatus: 502,
});

/** A dependency is away before any run has failed. The broker waits; an HTTP caller sends again. */
export const outage = define({
  kind: 'transient',
  action: 'resend',
  failureClass: 'processing',
  httpStatus: 503,
});
