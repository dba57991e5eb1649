import type { DailyOutput, FlowRunRequest, FlowRunResult, Notification } from '@cis/contracts';
import { paragraph, plain } from '../terminal';

type Conversations = NonNullable<FlowRunRequest['payload']['conversations']>;

function chatName(conversations: Conversations, chatId: string): string {
  return conversations.find(({ chat }) => chat.id === chatId)?.chat.name ?? chatId;
}

function quote(conversations: Conversations, chatId: string, messageId: string): string {
  const message = conversations
    .filter(({ chat }) => chat.id === chatId)
    .flatMap(({ messages }) => messages)
    .find(({ id }) => id === messageId);
  const place = chatName(conversations, chatId);
  if (!message) return `[${place}] ${messageId}`;
  const { timestamp, sender, text, type } = message;
  return `[${place}, ${timestamp.slice(11, 16)}] ${sender.name ?? sender.role}: ${text ?? `(${type})`}`;
}

function notificationLines(notification: Notification, conversations: Conversations): string[] {
  const { severity, title, category, explanation, suggested_action, evidence } = notification;
  return [
    paragraph(`${severity.toUpperCase()}: ${title} (${category})`, 2),
    paragraph(explanation, 4),
    paragraph(`Suggested action: ${suggested_action}`, 4),
    ...evidence.map(({ chat_id, message_id }) =>
      paragraph(`> ${quote(conversations, chat_id, message_id)}`, 6),
    ),
  ];
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [[heading, ...lines].join('\n')] : [];
}

/** A Daily report for a terminal, with each piece of evidence quoted from the request. */
export function renderDailyReport(
  result: FlowRunResult,
  conversations: Conversations,
  writer?: string,
): string {
  const output = result.output as DailyOutput;
  const notifications = output.notifications.flatMap((notification) =>
    notificationLines(notification, conversations),
  );
  const chats = output.conversations.flatMap(({ chat_id, summary }) => [
    paragraph(chatName(conversations, chat_id), 2),
    paragraph(summary, 4),
  ]);
  const media = result.media_processed.flatMap(({ identity, status, error_code = '', insight }) => [
    paragraph(quote(conversations, identity.chat_id, identity.message_id), 2),
    paragraph(
      status === 'completed'
        ? `Read: ${(insight?.summary ?? insight?.transcript ?? insight?.text_excerpt ?? '').slice(0, 160)}`
        : `Not analysed (${error_code})`,
      4,
    ),
  ]);
  const { model, usage } = result.metadata;
  const author = model ? `Written by ${writer ?? plain(model)}` : 'Written without a model';

  return [
    ...section('SUMMARY', [paragraph(output.summary, 2)]),
    ...section('NOTIFICATIONS', notifications.length > 0 ? notifications : ['  None.']),
    ...section('CHATS', chats),
    ...section('MEDIA', media),
    `${author} (${usage.prompt_tokens} tokens read, ${usage.completion_tokens} written). Run ${result.run_id}`,
  ].join('\n\n');
}
