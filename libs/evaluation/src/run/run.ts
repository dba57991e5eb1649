import { CHILD_ROLES, INCIDENT_STATUSES, SEVERITIES } from '@cis/contracts';
import { z } from 'zod';
import { category, labelsSchema } from '../cases/labels';

// A run file is JSON Lines, and is only ever appended to: a header, then plans and answers.
export const EVAL_RUN_V1 = 'cis.eval-run.v1';

/** What is being measured. A run can be resumed only with the same. */
const subject = z.object({
  provider: z.enum(['openrouter', 'custom', 'local', 'scripted']),
  model: z.string(),
  prompt_version: z.string(),
  renderer_version: z.string(),
  temperature: z.number().optional(),
  max_output_tokens: z.number(),
  bounded_schema: z.boolean(),
  mask_identifiers: z.boolean(),
});

const header = z.object({ format: z.literal(EVAL_RUN_V1), started_at: z.string(), subject });

const plannedDay = z.object({
  id: z.string(),
  set: z.string(),
  language: z.string(),
  input_sha256: z.string(),
  labels: labelsSchema.optional(),
  series: z.object({ id: z.string(), day: z.number() }).optional(),
  pair: z.string().optional(),
});

/** The last plan holds. Labels stand here and not in the answers, so new ones need no model call. */
const plan = z.object({ plan: z.array(plannedDay) });

/** The whole report is stored. Only what scoring reads is checked. */
const report = z.looseObject({
  summary: z.string(),
  notifications: z.array(
    z.looseObject({
      category,
      severity: z.enum(SEVERITIES),
      child_role: z.enum(CHILD_ROLES),
      concerns_home: z.boolean(),
      title: z.string(),
      evidence: z.array(z.object({ chat_id: z.string(), message_id: z.string() })),
      evidence_status: z.enum(['verified', 'unverified']),
      incident_status: z.enum(INCIDENT_STATUSES).optional(),
    }),
  ),
});

const outcome = z.object({
  report: report.optional(),
  error_code: z.string().optional(),
  prompt_tokens: z.number(),
  completion_tokens: z.number(),
  cost: z.number(),
  duration_ms: z.number(),
});

const answer = outcome.extend({ id: z.string(), input_sha256: z.string(), control: outcome.optional() });

/** The three kinds of line. */
export const RUN_LINES = { header, plan, answer };

export type Subject = z.infer<typeof subject>;
export type Header = z.infer<typeof header>;
export type PlannedDay = z.infer<typeof plannedDay>;
export type Report = z.infer<typeof report>;
export type Outcome = z.infer<typeof outcome>;
export type Answer = z.infer<typeof answer>;
export type RunLine = Header | z.infer<typeof plan> | Answer;

export interface StoredRun extends Header {
  plan: PlannedDay[];
  answers: Answer[];
  /** Where the last whole line ends. What follows was cut off by a crash. */
  intactBytes: number;
}

export const keyOf = ({ id, input_sha256 }: PlannedDay | Answer) => `${id} ${input_sha256}`;
