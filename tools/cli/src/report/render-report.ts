import type {
  DailyOutput,
  Evidence,
  FlowRunRequest,
  FlowRunResult,
  InitialIngestionOutput,
  InterWeekOutput,
  MinimalFlowRunResult,
  Notification,
} from '@cis/contracts';
import { paragraph, plain } from '../terminal';

export type Conversations = NonNullable<FlowRunRequest['payload']['conversations']>;
export type AnyResult = FlowRunResult | MinimalFlowRunResult;
type AnyOutput = Pick<DailyOutput, 'summary' | 'notifications'> &
  Partial<InitialIngestionOutput & InterWeekOutput>;

function chatName(conversations: Conversations, chatId: string): string {
  return conversations.find(({ chat }) => chat.id === chatId)?.chat.name ?? chatId;
}

function quote(conversations: Conversations, { chat_id, message_id }: Evidence): string {
  const message = conversations
    .filter(({ chat }) => chat.id === chat_id)
    .flatMap(({ messages }) => messages)
    .find(({ id }) => id === message_id);
  const place = chatName(conversations, chat_id);
  if (!message) return `[${place}] ${message_id}`;
  const { timestamp, sender, text, type } = message;
  return `[${place}, ${timestamp.slice(11, 16)}] ${sender.name ?? sender.role}: ${text ?? `(${type})`}`;
}

const entry = (heading: string, text: string) => [paragraph(heading, 2), paragraph(text, 4)];

function notificationLines(notification: Notification, conversations: Conversations): string[] {
  const { severity, title, category, explanation, suggested_action, evidence } = notification;
  return [
    ...entry(`${severity.toUpperCase()}: ${title} (${category})`, explanation),
    paragraph(`Suggested action: ${suggested_action}`, 4),
    ...(notification.concerns_home
      ? ["    The risk comes from the child's home: a guardian may be the wrong reader."]
      : []),
    ...(notification.evidence_status === 'unverified' ? ['    Its evidence could not be verified.'] : []),
    ...evidence.map((cited) => paragraph(`> ${quote(conversations, cited)}`, 6)),
  ];
}

function mediaLines(result: AnyResult, conversations: Conversations): string[] {
  if ('profile' in result) {
    const { media_items, media_failed, error_codes } = result.metadata.degradation;
    return media_items > 0
      ? [paragraph(`Items: ${media_items}, failed: ${media_failed} ${error_codes.join(' ')}`, 2)]
      : [];
  }
  return result.media_processed.flatMap(({ identity, status, error_code = '', insight }) =>
    entry(
      quote(conversations, identity),
      status === 'completed'
        ? `Read: ${(insight?.summary ?? insight?.transcript ?? insight?.text_excerpt ?? '').slice(0, 160)}`
        : `Not analysed (${error_code})`,
    ),
  );
}

function section(heading: string, lines: string[] = []): string[] {
  return lines.length > 0 ? [[heading, ...lines].join('\n')] : [];
}

function reportSections(result: AnyResult, conversations: Conversations): string[] {
  const output = result.output as AnyOutput;
  const notifications = output.notifications.flatMap((each) => notificationLines(each, conversations));
  return [
    ...section('SUMMARY', [paragraph(output.summary, 2)]),
    ...section('NOTIFICATIONS', notifications.length > 0 ? notifications : ['  None.']),
    ...section(
      'TRENDS',
      output.trends?.flatMap(({ title, direction, description }) =>
        entry(`${title} (${direction})`, description),
      ),
    ),
    ...section(
      'CONTACTS',
      output.contacts?.flatMap(({ name, relationship, description }) =>
        entry(`${name} (${relationship})`, description),
      ),
    ),
    ...section(
      'INTERESTS',
      output.interests?.map((interest) => paragraph(interest, 2)),
    ),
    ...section(
      'CHATS',
      output.conversations?.flatMap(({ chat_id, summary }) =>
        entry(chatName(conversations, chat_id), summary),
      ),
    ),
    ...section('MEDIA', mediaLines(result, conversations)),
  ];
}

/** A report of any flow for a terminal, with its evidence quoted from the request where that is at hand. */
export function renderReport(result: AnyResult, conversations: Conversations, writer?: string): string {
  const {
    content_trust_assessment: trust,
    metadata: { model, usage },
  } = result;
  const isWithheld = trust?.deliverable === false;
  const verdict = trust && [
    paragraph([`${trust.decision} under ${trust.mode}`, ...trust.reason_codes].join(', '), 2),
    ...(isWithheld ? ['  The report must not reach the guardians, and is withheld. --json prints it.'] : []),
  ];
  const author = model ? `Written by ${writer ?? model}` : 'Written without a model';
  return [
    ...(isWithheld ? [] : reportSections(result, conversations)),
    ...section('CONTENT TRUST', verdict),
    plain(
      `${author} (${usage.prompt_tokens} tokens read, ${usage.completion_tokens} written). Run ${result.run_id}`,
    ),
  ].join('\n\n');
}
