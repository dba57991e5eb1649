import type { Evidence } from '@cis/contracts';
import { queryOptions, useQuery } from '@tanstack/preact-query';
import { useMemo } from 'preact/hooks';
import { queryClient } from '../api/session';
import { Button, Form } from '../ui/controls';
import { counted, formatCount } from '../ui/format';
import { Kept, useKept } from '../ui/kept';
import { Empty, Failure, Loaded } from '../ui/states';
import { type ChatEntry, ChatList } from './chat-list';
import { type ChatMessage, folded, searchableText } from './chat-message';
import { ChatPane } from './chat-pane';
import { compare, type Hit, hitFrom, hitsOf, type Position } from './chat-search';

export interface Marking {
  cited?: readonly Evidence[];
  /** Gives each message a checkbox, which is ticked if the message is cited. */
  onPick?: (message: Evidence) => void;
}

interface Props extends Marking {
  /** Names the day. Its messages are cached below this, and its search is kept under it. */
  cacheKey: readonly unknown[];
  chats: readonly ChatEntry[];
  load: (index: number) => ChatMessage[] | Promise<ChatMessage[]>;
  position: Position;
  /** `isStep` marks a move from one hit to the next, which Back should skip. */
  onMove: (position: Position, isStep?: boolean) => void;
}

function tally(hits: Hit[], current: number): string {
  if (hits.length === 0) return 'No message matches';
  const chats = counted(new Set(hits.map(({ index }) => index)).size, 'chat');
  return `${current < 0 ? '' : `${formatCount(current + 1)} of `}${counted(hits.length, 'hit')} in ${chats}`;
}

/** Shows a day's chats, with one search over all of them. */
export function ChatBrowser({ cacheKey, chats, load, position, onMove, cited = [], onPick }: Props) {
  const { index, place } = position;
  const chat = chats[index];
  const messagesQuery = (of: number) =>
    queryOptions({ queryKey: [...cacheKey, 'messages', of], staleTime: Infinity, queryFn: () => load(of) });
  const messages = useQuery({ ...messagesQuery(index), enabled: chat !== undefined });

  const search = new Kept('page', `search.${cacheKey.join()}`, '');
  const typed = useKept(search);
  const sought = folded(typed.trim());
  const {
    data: texts,
    error,
    refetch,
  } = useQuery({
    queryKey: [...cacheKey, 'searchable'],
    staleTime: Infinity,
    enabled: sought !== '',
    queryFn: () =>
      Promise.all(
        chats.map(async (_, of) => (await queryClient.query(messagesQuery(of))).map(searchableText)),
      ),
  });
  const hits = useMemo(() => (texts && sought ? hitsOf(texts, sought) : undefined), [texts, sought]);
  const byChat = useMemo(() => hits && Map.groupBy(hits, (hit) => hit.index), [hits]);
  const current = hits?.findIndex((hit) => compare(hit, position) === 0) ?? -1;

  function step(direction: 1 | -1) {
    const next = hitFrom(hits ?? [], position, direction);
    if (next) onMove(next, current >= 0);
  }

  if (!chat) return <Empty title="This day has no messages" />;
  const { alias = '' } = chat;
  return (
    <div class="fill stack tight chat-browser">
      <Form class="row search" onSubmit={() => step(1)}>
        <input
          type="search"
          aria-label="Search all chats"
          placeholder="Search all chats"
          value={typed}
          onInput={(event) => search.set(event.currentTarget.value)}
        />
        {sought !== '' && (
          <>
            <Button label="Previous hit" unavailable={!hits?.length} onClick={() => step(-1)}>
              Previous
            </Button>
            <Button label="Next hit" submit unavailable={!hits?.length}>
              Next
            </Button>
          </>
        )}
        <span class="muted" role="status">
          {hits ? tally(hits, current) : sought && !error && 'Searching…'}
        </span>
      </Form>
      <Failure title="Could not search the chats" error={error} retry={() => void refetch()} />
      <div class="conversations card">
        <ChatList
          chats={chats}
          index={index}
          matches={byChat && chats.map((_, of) => byChat.get(of)?.length ?? 0)}
          onSelect={(next) => next !== index && onMove({ index: next })}
        />
        <div class="fill">
          <Loaded query={messages} what="the messages">
            {(loaded) => (
              <ChatPane
                key={index}
                chat={chat}
                messages={loaded}
                place={place}
                citedPlaces={cited
                  .filter(({ chat_id }) => chat_id === alias)
                  .map(({ message_id }) => Number(message_id))}
                matchingPlaces={new Set(byChat?.get(index)?.map((hit) => hit.place))}
                onGoTo={(target) => onMove({ index, place: target })}
                onPick={onPick && ((picked) => onPick({ chat_id: alias, message_id: String(picked) }))}
              />
            )}
          </Loaded>
        </div>
      </div>
    </div>
  );
}
