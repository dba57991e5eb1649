import { Badge } from '../ui/badge';
import { counted } from '../ui/format';
import { Text } from '../ui/text';
import { VirtualList } from '../ui/virtual-list';

export interface ChatEntry {
  alias?: string;
  name?: string | null;
  type: string;
  messages: number;
  mediaItems?: number;
}

export const chatName = ({ name }: Pick<ChatEntry, 'name'>) => (name?.trim() ? name : 'Unnamed chat');

interface Props {
  chats: readonly ChatEntry[];
  index: number;
  /** The matches of a search, for each chat. */
  matches: readonly number[] | undefined;
  onSelect: (index: number) => void;
}

export function ChatList({ chats, index, matches, onSelect }: Props) {
  return (
    <VirtualList
      class="chat-list"
      label="Chats"
      items={chats}
      estimatedHeightPx={56}
      reveal={index}
      onSelect={onSelect}
    >
      {(chat, place) => (
        <div class="entry">
          <span class="entry-title">
            <Text>{chatName(chat)}</Text>
          </span>
          <code>{chat.alias}</code>
          <small>
            {counted(chat.messages, 'message')}
            {chat.mediaItems ? ` · ${chat.mediaItems} media` : ''}
            {chat.type !== 'direct' && ` · ${chat.type}`}{' '}
            {matches?.[place] ? <Badge tone="info">{counted(matches[place], 'hit')}</Badge> : null}
          </small>
        </div>
      )}
    </VirtualList>
  );
}
