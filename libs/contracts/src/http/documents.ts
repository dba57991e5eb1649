import { FlowRunResult } from '../results/flow-run-result';
import { Field, OPTIONAL } from '../schema/field';
import { ViolationDetail } from '../schema/violation-detail';

export const RUN_STATUSES = ['running', 'completed', 'failed', 'canceled'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const MAX_WAIT_SECONDS = 900;
export const RUNS_PER_PAGE = { fallback: 50, min: 1, max: 1000 };

export class RunDocument {
  @Field.id('The run.')
  run_id!: string;

  @Field.choice(
    "All but `running` are final, except for a cancellation and an operator's retry.",
    RUN_STATUSES,
  )
  status!: RunStatus;

  @Field.object('The report of a completed run.', FlowRunResult, OPTIONAL)
  result?: FlowRunResult;

  @Field.text("A failed run's code from the error catalogue.", OPTIONAL)
  error?: string;
}

/** A listing holds only ids, codes and times. */
export class ListedRun {
  @Field.id('The run.')
  run_id!: string;

  @Field.text('Empty for an HTTP run without a tenant.')
  tenant_id!: string;

  @Field.id("The request's id, or the Idempotency-Key. An HTTP run without a key has its run id here.")
  request_id!: string;

  @Field.text('Absent if a cancellation came before the request.', OPTIONAL)
  flow?: string;

  @Field.choice('The state of its latest execution.', RUN_STATUSES)
  status!: RunStatus;

  @Field.text("A failed run's code from the error catalogue.", OPTIONAL)
  error?: string;

  @Field.texts("The codes of a completed run's notices, such as `report_withheld`.")
  notices!: string[];

  @Field.text('What wrote the report.', OPTIONAL)
  model?: string;

  @Field.count('How often an operator has retried it.')
  retries!: number;

  @Field.timestamp('When its latest execution began.')
  started_at!: string;

  @Field.timestamp('When that ended.', OPTIONAL)
  closed_at?: string;
}

export class RunList {
  @Field.objects('Open runs first, then those that ended last.', ListedRun)
  runs!: ListedRun[];

  @Field.text(
    'Send this as `cursor`, with the same filters, for more. A short page can have one too.',
    OPTIONAL,
  )
  next_cursor?: string;
}

/** This is the problem document of RFC 9457. */
export class Problem {
  @Field.text('Always `about:blank`: `code` tells problems apart.')
  type!: string;

  @Field.text('The name of the HTTP status.')
  title!: string;

  @Field.count('The HTTP status.')
  status!: number;

  @Field.text('A code from the error catalogue.')
  code!: string;

  @Field.text("The catalogue's sentence for the code.")
  detail!: string;

  @Field.objects('The first 20 faults at most.', ViolationDetail, OPTIONAL)
  details?: ViolationDetail[];
}
