import { Chat, Field, MediaResult, OPTIONAL, Sender } from '@cis/contracts';

export class ConversationSummary {
  @Field.count('Its 0-based place in the request.')
  conversation_index!: number;

  @Field.text('What the model knows it as, such as `c1`. An empty conversation has none.', OPTIONAL)
  alias?: string;

  @Field.object('The chat.', Chat)
  chat!: Chat;

  @Field.count('Its messages.')
  messages!: number;

  @Field.count('Its media items.')
  media_items!: number;
}

export class ConversationList {
  @Field.objects('In the order of the request.', ConversationSummary)
  conversations!: ConversationSummary[];
}

export class MessageHeader {
  @Field.text("The day on the child's clock, such as `Mon 2026-06-15`.")
  day!: string;

  @Field.flag('It lies outside the period, and is given only as context.', OPTIONAL)
  context_only?: boolean;

  @Field.text('The time on that clock.')
  time!: string;

  @Field.text("`child`, `system`, or a contact's alias.")
  speaker!: string;
}

/** This is the message as it was sent, before masking. */
export class SnapshotMessage {
  @Field.count('Its 1-based place in its conversation.')
  orden_chat!: number;

  @Field.id("The message's id.")
  id!: string;

  @Field.timestamp('When it was sent.')
  timestamp!: string;

  @Field.object('Who sent it.', Sender)
  sender!: Sender;

  @Field.object('When and by whom, as the model is told.', MessageHeader, OPTIONAL)
  header?: MessageHeader;

  @Field.id("The message's type.")
  type!: string;

  @Field.text('The text or caption.', OPTIONAL)
  text?: string | null;

  @Field.id('The id of the message that it answers.', OPTIONAL)
  reply_to?: string | null;

  @Field.flag('The sender edited it.', OPTIONAL)
  edited?: boolean | null;

  @Field.flag('The sender deleted it.', OPTIONAL)
  deleted?: boolean | null;

  @Field.text('The name of its file.', OPTIONAL)
  file_name?: string | null;

  @Field.object('What was derived from its file or links.', MediaResult, OPTIONAL)
  media?: MediaResult;
}

export class MessagePage {
  @Field.objects('In the order of time.', SnapshotMessage)
  messages!: SnapshotMessage[];

  @Field.count('How many the conversation has in all.')
  total!: number;
}
