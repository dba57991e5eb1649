import { Field } from '../schema/field';
import { Coverage } from './coverage';
import { Notification } from './notification';

/** What the output of every flow holds. */
export class ReportOutput {
  @Field.choice('`ok` means that a report was written, not that all is well.', ['ok', 'no_activity'])
  status!: 'ok' | 'no_activity';

  @Field.text('The report in a few sentences.')
  summary!: string;

  @Field.objects('One for each incident, the most urgent first.', Notification)
  notifications!: Notification[];

  @Field.object('What was read, and what was not.', Coverage)
  coverage!: Coverage;
}

export class ConversationSummary {
  @Field.id("The conversation's `chat.id`.")
  chat_id!: string;

  @Field.text('What the chat was about.')
  summary!: string;
}
