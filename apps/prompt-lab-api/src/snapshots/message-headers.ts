import type { ConversationDocumentPreview, MessageHeader } from '@cis/prompt-lab-contract';

/** Reads each message's day, time and speaker from the rows that the model gets. The page uses this too. */
export function headersOf({ messages }: ConversationDocumentPreview): MessageHeader[] {
  let heading = { day: '' };
  let time = '';
  return messages.flatMap((row) => {
    if (!Array.isArray(row)) {
      heading = row;
      return [];
    }
    // A row states the time only when it has changed.
    const [, newTime, speaker = ''] = /^\d+ (?:([\d?]{2}:[\d?]{2}) )?(.+)$/.exec(row[0]) ?? [];
    time = newTime ?? time;
    return { ...heading, time, speaker };
  });
}
