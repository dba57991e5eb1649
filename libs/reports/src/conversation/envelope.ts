import {
  chatMemoriesOf,
  type Conversation,
  type Coverage,
  type FlowRunRequest,
  type MediaResult,
  reportPeriodOf,
  type UnopenedMedia,
} from '@cis/contracts';
import { effectiveMediaPolicy, instantMs, isRecord, type PromptFeatures } from '@cis/contracts/core';
import { type HomeConcern, homeConcernsOf } from '../history/home-concerns';
import { type PriorIncident, PriorIncidents, withoutHomeRecords } from '../history/prior-incidents';
import { type ShownSign, WatchList } from '../history/watch-list';
import { Clock } from './clock';
import { type ConversationDocument, renderConversation, type Rendering } from './conversation-document';
import { coverageOf } from './coverage';
import { cleanFreeForm } from './free-form';
import { People } from './people';
import { placementsIn } from './period';
import { type Masking, textCleaner } from './untrusted-text';

/** Names the layout of the user prompt. Change it when a system prompt that was written for it would misread it. */
export const ENVELOPE_VERSION = 'untrusted-data.v1';

/** The user prompt. Canonical JSON sorts its keys, so they are named to put what changes least first. */
export interface Envelope {
  about: typeof ENVELOPE_VERSION;
  background: Record<string, unknown> & {
    child: { name?: string; age_band?: string };
    prior_reports?: { ref: string; report: unknown }[];
    watch?: ShownSign[];
  };
  chats: ConversationDocument[];
  coverage: object;
  period?: object;
  statistics?: unknown;
}

export interface Reading {
  envelope: Envelope;
  coverage: Coverage;
  unopenedMedia: UnopenedMedia[];
  /** What each chat alias stands for, in the order of the request. */
  conversations: ReadonlyMap<string, Conversation>;
  rendering: Rendering;
  priorIncidents: PriorIncident[];
  /** Those that CP's records of the past tell of. */
  homeConcerns: HomeConcern[];
  watch: WatchList;
  /** The child's date at the end of the period or, without a period, of the latest message. */
  today: string | undefined;
}

function unlessEmpty<Value>(value: Value): Value | undefined {
  const empty = isRecord(value) || Array.isArray(value) ? Object.keys(value).length === 0 : value === '';
  return empty ? undefined : value;
}

function renderingOf(request: FlowRunRequest, masking: Masking): Rendering {
  const clean = textCleaner(masking);
  return {
    clean,
    clock: new Clock(request),
    people: new People(request.payload, clean),
    placementOf: placementsIn(request),
    payload: request.payload,
    policy: effectiveMediaPolicy(request),
  };
}

function todayOf(request: FlowRunRequest, { clock, placementOf }: Rendering): string | undefined {
  const period = reportPeriodOf(request);
  if (period) return clock.dateAt(instantMs(period.end) - 1);
  const ends = (request.payload.conversations ?? []).map(({ messages }) =>
    instantMs(messages.at(-1)?.timestamp ?? ''),
  );
  const latest = ends
    .filter((end) => placementOf(end) === 'inside')
    .reduce((left, right) => Math.max(left, right), 0);
  return latest > 0 ? clock.dateAt(latest) : undefined;
}

/** Reads a normalized request and its media results into all that a report model will see. */
export function readRequest(
  request: FlowRunRequest,
  mediaResults: readonly MediaResult[],
  features: PromptFeatures,
  masking: Masking,
): Reading {
  const { payload } = request;
  const rendering = renderingOf(request, masking);
  const { clean, clock, people } = rendering;
  const memories = new Map(chatMemoriesOf(request).map(({ chat_id, summary }) => [chat_id, summary]));
  const mediaByConversation = Map.groupBy(mediaResults, ({ conversation_index }) => conversation_index);

  const sources = [...(payload.conversations ?? []).entries()]
    .filter(([, { messages }]) => messages.length > 0)
    .map(([index, conversation], place) => ({
      conversation,
      index,
      alias: `c${place + 1}`,
      memory: memories.get(conversation.chat.id),
      media: new Map(mediaByConversation.get(index)?.map((result) => [result.orden_chat, result])),
    }));
  const rendered = sources.map((source) => renderConversation(source, rendering));
  const coverage = coverageOf(payload, rendered);

  const chatAliases = new Map(
    sources.toReversed().map(({ conversation, alias }) => [conversation.chat.id, alias]),
  );
  const incidents = new PriorIncidents(payload);
  const aliasOf = (id: string) => chatAliases.get(id) ?? people.aliasOfId(id) ?? incidents.aliasOf(id);
  const freeForm = (value: unknown) => unlessEmpty(cleanFreeForm(value, { clean, aliasOf }));
  const context = payload.context ?? {};
  const { source_coverage, ...statistics } = payload.user_stats_metadata ?? {};
  const period = reportPeriodOf(request);
  const priorReports = [unlessEmpty(context.prior_reports) ?? []].flat().map(withoutHomeRecords);
  const today = todayOf(request, rendering);
  const watch = new WatchList(context.watch, today);

  const envelope: Envelope = {
    about: ENVELOPE_VERSION,
    background: {
      child: {
        name: payload.monitored.name ? clean(payload.monitored.name) : undefined,
        age_band: features.monitored_age_band ? context.monitored_age_band?.band : undefined,
      },
      other_people: unlessEmpty(people.silentParticipants()),
      other_chat_memories: unlessEmpty(
        [...memories].filter(([chatId]) => !chatAliases.has(chatId)).map(([, summary]) => clean(summary)),
      ),
      antecedents: freeForm(withoutHomeRecords(context.antecedents)),
      feedback: freeForm(withoutHomeRecords(context.feedback)),
      guidance: freeForm(context.guidance),
      memories: freeForm(withoutHomeRecords(context.memories)),
      prior_reports: unlessEmpty(
        priorReports.map((report, index) => ({ ref: `r${index + 1}`, report: freeForm(report) })),
      ),
      watch: unlessEmpty(watch.shown((chatId) => chatAliases.get(chatId))),
    },
    chats: rendered.map(({ document }) => document),
    coverage: {
      complete: coverage.complete,
      planned_pauses: unlessEmpty(source_coverage?.planned_pauses?.map((pause) => clock.span(pause))),
      gaps: unlessEmpty(source_coverage?.gaps?.map((gap) => clock.span(gap))),
    },
    period: period && clock.span(period),
    statistics: freeForm(statistics),
  };
  const conversations = new Map(sources.map(({ alias, conversation }) => [alias, conversation]));
  return {
    envelope,
    coverage,
    unopenedMedia: rendered.flatMap(({ unopenedInPeriod }) => unopenedInPeriod),
    conversations,
    rendering,
    priorIncidents: incidents.all,
    homeConcerns: homeConcernsOf(payload),
    watch,
    today,
  };
}
