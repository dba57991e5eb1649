import {
  Closed,
  Field,
  FlowRunRequest,
  MediaResult,
  ModelUsage,
  OPTIONAL,
  ReportOutput,
} from '@cis/contracts';
import { type Flow, FLOWS, type PromptFeatures, type Violation } from '@cis/contracts/core';
import { IDEMPOTENCY_KEY, type Operation } from './operation';
import { ModelRequestPreview } from './previews';

@Closed()
export class PromptVersionDraft {
  @Field.id('What people call it.', { maxLength: 80 })
  name!: string;

  @Field.choice('The flow whose schema and output checks apply.', FLOWS)
  flow!: Flow;

  @Field.id('The system message, without its last line, which names the language.', { maxLength: 200_000 })
  prompt_text!: string;

  @Field.id("The provider's name for the model.", { maxLength: 200 })
  model!: string;

  @Field.number("From 0 to 2. Absent leaves REPORT_TEMPERATURE, or else the model's own.", OPTIONAL)
  temperature?: number;

  @Field.count('The most tokens of one answer.')
  max_output_tokens!: number;
}

export class PromptVersion extends PromptVersionDraft {
  @Field.id('Derived from its content, which never changes.')
  version_id!: string;

  @Field.text('What a result with this text carries as `metadata.prompt_version`.')
  prompt_version!: string;

  @Field.flag("This deployment's own prompt and parameters.")
  built_in!: boolean;

  @Field.timestamp('When it was saved.', OPTIONAL)
  created_at?: string;

  @Field.text('Its name, with a number if an earlier version has the same.', OPTIONAL)
  label?: string;

  @Field.flag('The page does not offer it for runs. Its runs stay.', OPTIONAL)
  archived?: boolean;
}

export class PromptVersionList {
  @Field.objects('The built-in ones, then the saved ones from the oldest.', PromptVersion)
  versions!: PromptVersion[];

  @Field.objects(
    '`builtin/screen` for each flow. These can be run like any version.',
    PromptVersion,
    OPTIONAL,
  )
  baselines?: PromptVersion[];
}

export class PromptFile {
  @Field.text('Its place in the repository of CIS.')
  path!: string;

  @Field.text('Its whole content.')
  text!: string;

  @Field.flag('Other flows use it too.')
  shared!: boolean;
}

export class PromptFileList {
  @Field.objects('The files that differ from the built-in ones.', PromptFile)
  files!: PromptFile[];

  @Field.flag('The text no longer has the shared parts, so the flow must be set to `standsAlone`.')
  stands_alone!: boolean;
}

export class ModelRequestList {
  @Field.objects('Empty when there is nothing to read, as no model would be called.', ModelRequestPreview)
  requests!: ModelRequestPreview[];
}

@Closed()
export class TextList {
  @Field.texts('At most 10 texts.')
  texts!: string[];
}

export class TextSize {
  @Field.count("In the `o200k_base` encoding. A model's own tokenizer counts somewhat differently.")
  tokens!: number;

  @Field.count('In UTF-8.')
  bytes!: number;
}

export class TextSizeList {
  @Field.objects('In the order of the texts.', TextSize)
  sizes!: TextSize[];
}

@Closed()
export class RunOrder {
  @Field.texts('The versions to run.')
  version_ids!: string[];

  @Field.count('How often to run each, from 1 to 10.')
  repeats!: number;
}

export class RunFailure {
  @Field.text('A code from the error catalogue.')
  code!: string;

  @Field.text("The catalogue's sentence for that code.")
  detail!: string;

  @Field.anything('The path and the rule of each fault, where there are any.')
  details?: Violation[];
}

export class ExperimentRun {
  @Field.id('Ids sort in the order in which runs were asked for.')
  run_id!: string;

  @Field.id('The version that it runs.')
  version_id!: string;

  @Field.id('The runs of one order have this in common. Older runs have none.', OPTIONAL)
  batch_id?: string;

  @Field.id('The set over which it was run.', OPTIONAL)
  set_id?: string;

  @Field.choice('`completed` and `failed` are final.', ['queued', 'running', 'completed', 'failed'])
  status!: 'queued' | 'running' | 'completed' | 'failed';

  @Field.timestamp('When it was asked for.')
  created_at!: string;

  @Field.text('The model that answered.', OPTIONAL)
  model?: string;

  @Field.text('What to know before comparing it, such as that its model reads no prompt.', OPTIONAL)
  notice?: string;

  @Field.count('From the first attempt to the answer, without the wait in the queue.', OPTIONAL)
  latency_ms?: number;

  @Field.object('As the provider counted it, a corrective retry included.', ModelUsage, OPTIONAL)
  usage?: ModelUsage;

  @Field.object(
    "The flow's output. Ids can repeat, so a chat is named by its alias and a message by its `orden_chat`.",
    ReportOutput,
    OPTIONAL,
  )
  output?: ReportOutput;

  @Field.object('Why it failed.', RunFailure, OPTIONAL)
  error?: RunFailure;
}

export class ExperimentRunList {
  @Field.objects('The oldest first.', ExperimentRun)
  runs!: ExperimentRun[];
}

/** `cis eval --days` reads cases in this form. */
export class EvaluationCase {
  @Field.choice('Names the format.', ['cis.eval-case.v1'])
  format!: 'cis.eval-case.v1';

  @Field.id('Names the case in a report.')
  id!: string;

  @Field.object('The day, unmasked and without download URLs.', FlowRunRequest)
  request!: FlowRunRequest;

  @Field.objects('One for each media item, so that the case needs no media work.', MediaResult)
  media_results!: MediaResult[];

  @Field.record('The prompt features that the snapshot pinned.')
  features!: PromptFeatures;

  @Field.anything("The snapshot's labels, or null if it has none.")
  labels!: object | null;
}

const NO_SNAPSHOT = { 404: 'There is no such snapshot.' };
const NO_VERSION = { 404: 'There is no such version.' };
const UNUSABLE = { 404: 'There is no such snapshot or version.', 409: 'The snapshot is pending or failed.' };

export const EXPERIMENT_OPERATIONS: Operation[] = [
  {
    method: 'get',
    path: '/versions',
    operationId: 'listVersions',
    summary: 'List the prompt versions',
    answers: { 200: ['The versions.', PromptVersionList] },
  },
  {
    method: 'post',
    path: '/versions',
    operationId: 'saveVersion',
    summary: 'Save a prompt and model parameters as a version',
    body: PromptVersionDraft,
    answers: { 201: ['The version. The same draft gives the same one.', PromptVersion] },
  },
  {
    method: 'put',
    path: '/versions/{version_id}/archived',
    operationId: 'archiveVersion',
    summary: 'Archive a saved version',
    answers: { 204: ['It is archived.'] },
    problems: NO_VERSION,
  },
  {
    method: 'delete',
    path: '/versions/{version_id}/archived',
    operationId: 'restoreVersion',
    summary: 'Take a version out of the archive',
    answers: { 204: ['It is not archived.'] },
    problems: NO_VERSION,
  },
  {
    method: 'get',
    path: '/versions/{version_id}/prompt-files',
    operationId: 'getPromptFiles',
    summary: "Read the files that make a version's text the built-in prompt",
    answers: { 200: ['The files to commit.', PromptFileList] },
    problems: NO_VERSION,
  },
  {
    method: 'post',
    path: '/text-sizes',
    operationId: 'measureTexts',
    summary: 'Count the tokens of texts, such as the parts of a request',
    body: TextList,
    answers: { 200: ['Their sizes.', TextSizeList] },
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/requests',
    operationId: 'getRequests',
    summary: 'Read what a run would send to the model',
    query: {
      version_id: { description: 'Absent gives the request as it was prepared.', schema: { type: 'string' } },
    },
    answers: { 200: ['The request.', ModelRequestList] },
    problems: UNUSABLE,
  },
  {
    method: 'post',
    path: '/snapshots/{snapshot_id}/runs',
    operationId: 'startRuns',
    summary: 'Run versions on a snapshot, with no media work',
    headers: IDEMPOTENCY_KEY,
    body: RunOrder,
    answers: { 202: ['The new runs.', ExperimentRunList] },
    problems: { ...UNUSABLE, 429: 'Too many runs are unfinished.' },
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/runs',
    operationId: 'listRuns',
    summary: "List a snapshot's runs, with their reports",
    answers: { 200: ['The runs.', ExperimentRunList] },
    problems: NO_SNAPSHOT,
  },
  {
    method: 'post',
    path: '/snapshots/{snapshot_id}/runs/stop',
    operationId: 'stopRuns',
    summary: "Stop a snapshot's unfinished runs",
    query: { batch_id: { description: 'Stops only the runs of this order.', schema: { type: 'string' } } },
    answers: { 204: ['They are stopping.'] },
    problems: NO_SNAPSHOT,
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/runs/{run_id}/guardian-page',
    operationId: 'getGuardianPage',
    summary: "Read a run's report as the guardian's page",
    answers: { 200: ['The page.', 'text/html'] },
    problems: { 404: 'There is no such snapshot, or no such completed run.' },
  },
  {
    method: 'get',
    path: '/snapshots/{snapshot_id}/evaluation-case',
    operationId: 'exportEvaluationCase',
    summary: 'Export a snapshot as an evaluation case',
    query: {
      flow: { description: "Absent gives the envelope's own.", schema: { type: 'string', enum: FLOWS } },
    },
    answers: { 200: ['The case.', EvaluationCase] },
    problems: UNUSABLE,
  },
];
