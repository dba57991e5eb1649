import type { MESSAGE_DETAILS_V1 } from '@cis/contracts';
import type { CisConversation } from '../types';

export interface WahaOptions {
  /** Gives the URL under which CIS can fetch a message's file, or nothing. The default is WAHA's own. */
  mediaUrl?: (messageId: string, wahaUrl: string | undefined) => string | null | undefined;
  /** WAHA's messages do not name their chat. The default for a direct one is the name that the contact chose. */
  chatName?: (chatId: string) => string | null | undefined;
  /** The child's accounts, which tell whose words a quotation has. Webhooks name them too. */
  ownIds?: readonly string[];
}

/** Something of a record that did not reach the conversations. It holds no content. */
export interface WahaIssue {
  /** The record's place in the input. */
  index: number;
  reason:
    | 'event_left_out'
    | 'content_unknown'
    | 'file_missing'
    | 'quoted_file_left_out'
    | 'id_missing'
    | 'chat_missing'
    | 'time_missing';
  /** WAHA's name for the event or the type. */
  name?: string;
}

export interface WahaConversion {
  /** Spread this into a request's `payload`. */
  chats: { message_details_version: typeof MESSAGE_DETAILS_V1; conversations: CisConversation[] };
  issues: WahaIssue[];
}
