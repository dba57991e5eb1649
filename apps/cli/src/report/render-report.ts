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
type AnyOutput = Pick<DailyOutput, 'summary' | 'notifications' | 'review'> &
  Partial<InitialIngestionOutput & InterWeekOutput>;

const EXCERPT_CHARACTERS = 300;
const SAFEGUARDING_HEADING = `${'='.repeat(78)}\nFOR THE SAFEGUARDING TEAM ONLY. Do not show this to the child's guardians.`;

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
  const { severity, title, category, explanation, suggested_action, conversation_starter, evidence } =
    notification;
  const { incident_status: status = 'new', resources = [] } = notification;
  return [
    ...entry(
      `${severity.toUpperCase()}: ${title} (${category}${status === 'new' ? '' : `, ${status}`})`,
      explanation,
    ),
    paragraph(`Suggested action: ${suggested_action}`, 4),
    ...resources.map(({ name, phone, url, hours }) =>
      paragraph(`Help: ${name}, ${phone ?? url ?? ''}${hours ? ` (${hours})` : ''}`, 4),
    ),
    ...(conversation_starter ? [paragraph(`To begin the talk: ${conversation_starter}`, 4)] : []),
    ...(notification.evidence_status === 'unverified' ? ['    Its evidence could not be verified.'] : []),
    ...evidence.map((cited) => paragraph(`> ${quote(conversations, cited)}`, 6)),
  ];
}

const excerpt = (text: string) =>
  text.length > EXCERPT_CHARACTERS ? `${text.slice(0, EXCERPT_CHARACTERS)}…` : text;

function mediaLines(result: AnyResult, conversations: Conversations): string[] {
  if ('profile' in result) {
    const { media_items, media_failed, error_codes } = result.metadata.degradation;
    return media_items > 0
      ? [paragraph(`Items: ${media_items}, failed: ${media_failed} ${error_codes.join(' ')}`, 2)]
      : [];
  }
  // What a voice note says about the home must not show among the guardian's sections.
  const aboutHome = (result.output as AnyOutput).notifications.flatMap(({ concerns_home, evidence }) =>
    concerns_home ? evidence : [],
  );
  const shown = result.media_processed.filter(
    ({ identity }) =>
      !aboutHome.some(
        ({ chat_id, message_id }) => chat_id === identity.chat_id && message_id === identity.message_id,
      ),
  );
  return shown.flatMap(({ identity, status, error_code = '', insight }) =>
    entry(
      quote(conversations, identity),
      status === 'completed'
        ? `Read: ${excerpt(insight?.summary ?? insight?.transcript ?? insight?.text_excerpt ?? '') || '(no words)'}`
        : `Not analysed (${error_code})`,
    ),
  );
}

function section(heading: string, lines: string[] = []): string[] {
  return lines.length > 0 ? [[heading, ...lines].join('\n')] : [];
}

function reportSections(result: AnyResult, conversations: Conversations): string[] {
  const output = result.output as AnyOutput;
  const notifications = output.notifications
    .filter(({ concerns_home }) => !concerns_home)
    .flatMap((each) => notificationLines(each, conversations));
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

/** A withheld report keeps its call for review, since someone must still act on it. */
function safeguardingLines(
  { review, notifications }: AnyOutput,
  conversations: Conversations,
  isWithheld: boolean,
): string[] {
  const aboutHome = isWithheld ? [] : notifications.filter(({ concerns_home }) => concerns_home);
  const chats = review?.chat_ids.map((id) => chatName(conversations, id)) ?? [];
  return [
    ...(review ? [paragraph(`Review required: ${review.reasons.join(', ')}`, 2)] : []),
    ...(chats.length > 0 ? [paragraph(`Chats: ${chats.join(', ')}`, 2)] : []),
    ...(aboutHome.length > 0 ? ["  The risk may come from the child's home:"] : []),
    ...aboutHome.flatMap((each) => notificationLines(each, conversations)),
  ];
}

/** Renders a report of any flow for a terminal, and quotes its evidence from the request where that is at hand. */
export function renderReport(result: AnyResult, conversations: Conversations, writer?: string): string {
  const {
    content_trust_assessment: trust,
    metadata: { model, usage },
  } = result;
  const isWithheld = trust?.deliverable === false;
  const verdict = trust && [
    paragraph([`${trust.decision} under ${trust.mode}`, ...trust.reason_codes].join(', '), 2),
    ...(trust.reason_codes.includes('evaluator_not_configured')
      ? ['  No evaluator is set up, so nothing has checked this report.']
      : []),
    ...(isWithheld ? ['  The report must not reach the guardians, and is withheld. --json prints it.'] : []),
  ];
  const author = model ? `Written by ${writer ?? model}` : 'Written without a model';
  return [
    ...(isWithheld ? [] : reportSections(result, conversations)),
    ...section('CONTENT TRUST', verdict),
    ...section(
      SAFEGUARDING_HEADING,
      safeguardingLines(result.output as AnyOutput, conversations, isWithheld),
    ),
    plain(
      `${author} (${usage.prompt_tokens} tokens read, ${usage.completion_tokens} written). Run ${result.run_id}`,
    ),
  ].join('\n\n');
}
