import type { FlowRunRequest, MediaResult, ReportOutput } from '@cis/contracts';
import type { PromptFeatures } from '@cis/contracts/core';
import { readRequest } from '../conversation/envelope';
import type { Masking } from '../conversation/untrusted-text';
import { FLOW_DEFINITIONS } from '../flows';
import type { HomeConcern } from '../history/home-concerns';
import { DraftEditor, type EditingRules } from '../output/draft-editor';
import { withReview } from '../output/review';
import { findIncidents, type Incident, type ReadChats, withHomeDecided } from './incidents';
import { type InputChat, screenInputOf } from './screen-input';
import { ScreenProse } from './screen-prose';
import { cannotWait } from './severity';

export type { ReadChats };

/** Stands where a model's report has its prompt's version. Change it with any change in the sentences. */
export const SCREEN_WORDING_VERSION = 'screen.v1';

/** As many as a model may describe. A chat with a notification is listed beyond that. */
const MAX_LISTED_CHATS = 30;

export interface ScreenTask {
  /** A normalized request. */
  request: FlowRunRequest;
  media: readonly MediaResult[];
  features: PromptFeatures;
  masking: Masking;
  /** The places in `payload.conversations` of the chats to read and report on. The default is all of them. */
  only?: readonly number[];
}

export interface ScreenedReport {
  output: ReportOutput;
  /** The same report with aliases for ids, as a model may read it. */
  aliasedOutput: () => ReportOutput;
  /** The report as it is once a model has raised these concerns at home. */
  outputBeside: (concerns: readonly HomeConcern[]) => ReportOutput;
  /** The screen sees an urgent danger. */
  urgent: boolean;
  /** How alarming each chat that was read looks, from 0 to 1, by its place in `payload.conversations`. */
  chatScores: ReadonlyMap<number, number>;
}

/** The other chats are emptied and not removed, because media results name a chat by its place. */
function narrowed(request: FlowRunRequest, only: ReadonlySet<number>): FlowRunRequest {
  const conversations = request.payload.conversations?.map((conversation, index) =>
    only.has(index) ? conversation : { ...conversation, messages: [] },
  );
  return { ...request, payload: { ...request.payload, conversations } };
}

function chatDrafts(chats: InputChat[], incidents: Incident[], prose: ScreenProse) {
  const flagged = new Set(
    incidents.flatMap(({ mightConcernHome, cited }) =>
      mightConcernHome ? [] : [...cited.values()].map(({ alias }) => alias),
    ),
  );
  return chats
    .toSorted((left, right) => right.messages.length - left.messages.length)
    .filter(({ alias }, rank) => rank < MAX_LISTED_CHATS || flagged.has(alias))
    .map((chat) => ({ chat: chat.alias, summary: prose.chatSummary(chat, flagged.has(chat.alias)) }));
}

/** Has `read` screen the chats of a request, and writes the report of its flow from the findings. */
export async function screenRequest(task: ScreenTask, read: ReadChats): Promise<ScreenedReport> {
  const { media, features, masking, only } = task;
  const request = only ? narrowed(task.request, new Set(only)) : task.request;
  const reading = readRequest(request, media, features, masking);
  const chats = screenInputOf(request, media, reading);
  const { findings, chatScores } = await findIncidents(chats, read);

  const flow = FLOW_DEFINITIONS[request.flow];
  const prose = new ScreenProse(task.request);
  const coverage = {
    ...reading.coverage,
    complete: false,
    messages_screened: reading.coverage.messages_read,
  };

  function edit(naming: EditingRules['naming'], further: readonly HomeConcern[] = []): ReportOutput {
    const incidents = withHomeDecided(findings, [...reading.homeConcerns, ...further]);
    const draft = {
      ...flow.emptyDraft,
      conversations: chatDrafts(chats, incidents, prose),
      notifications: incidents.map((incident) => prose.notification(incident)),
    };
    const homeChats = incidents.flatMap(({ mightConcernHome, cited }) =>
      mightConcernHome ? [...cited.values()] : [],
    );
    const editor = new DraftEditor(reading, { phrases: prose.phrases, naming, priorReportsSuffice: false });
    const parts = flow.edit(draft, editor);
    return withReview<ReportOutput>(
      {
        status: 'ok',
        ...parts,
        summary: prose.summary(parts.notifications, coverage),
        coverage,
        ...(naming === 'ids' && { watch: editor.watch() }),
      },
      homeChats.length > 0 ? ['possible_home_concern'] : [],
      homeChats.map(({ chat, alias }) => (naming === 'ids' ? chat.id : alias)),
    );
  }

  return {
    output: { ...edit('ids'), ...flow.acknowledge?.(request, features) },
    aliasedOutput: () => edit('aliases'),
    outputBeside: (concerns) => edit('ids', concerns),
    urgent: findings.some(cannotWait),
    chatScores: new Map(chats.map(({ index }, place) => [index, chatScores[place] ?? 0])),
  };
}
