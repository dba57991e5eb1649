import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Check } from '../ui/controls';
import { counted, formatCount } from '../ui/format';
import { Empty } from '../ui/states';
import { Text } from '../ui/text';
import { VirtualList } from '../ui/virtual-list';
import { type ChatEntry, chatName } from './chat-list';
import type { ChatMessage } from './chat-message';
import { MessageRow } from './message-row';

interface Props {
  chat: ChatEntry;
  messages: readonly ChatMessage[];
  /** The message at this position is brought into view. */
  place: number | undefined;
  citedPlaces: readonly number[];
  matchingPlaces: ReadonlySet<number>;
  onGoTo: (place: number) => void;
  onPick: ((place: number) => void) | undefined;
}

export function ChatPane({ chat, messages, place, citedPlaces, matchingPlaces, onGoTo, onPick }: Props) {
  // The filter holds for the place at which it was set, so that it never hides the target of a later jump.
  const [filter, setFilter] = useState<{ place: number | undefined }>();
  const mediaOnly = filter !== undefined && filter.place === place;
  const pane = useRef<HTMLDivElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useMemo(
    () => (mediaOnly ? messages.filter(({ media }) => media) : messages),
    [messages, mediaOnly],
  );
  // In a narrow window the page scrolls as well as the list.
  useEffect(() => {
    if (place !== undefined) pane.current?.scrollIntoView({ block: 'nearest' });
  }, [place]);

  function showContext(target: number) {
    setFilter(undefined);
    // The pressed button disappears with the filter, so the focus has to move.
    heading.current?.focus();
    onGoTo(target);
  }

  return (
    <div ref={pane} class="chat-pane">
      <div class="row toolbar">
        <h2 ref={heading} tabIndex={-1}>
          <Text>{chatName(chat)}</Text>
        </h2>
        <span class="muted grow" role="status">
          {mediaOnly && `${formatCount(shown.length)} of `}
          {counted(messages.length, 'message')}
        </span>
        <Check checked={mediaOnly} onChange={(checked) => setFilter(checked ? { place } : undefined)}>
          Media only
        </Check>
      </div>
      {shown.length === 0 ? (
        <Empty title={mediaOnly ? 'This chat has no media' : 'This chat has no messages'} />
      ) : (
        <VirtualList
          key={mediaOnly}
          class="messages"
          label="Messages"
          items={shown}
          estimatedHeightPx={64}
          reveal={place === undefined || mediaOnly ? undefined : place - 1}
        >
          {(message, index) => (
            <MessageRow
              message={message}
              opensDay={message.day !== shown[index - 1]?.day}
              cited={citedPlaces.includes(message.place)}
              current={message.place === place}
              matches={matchingPlaces.has(message.place)}
              onPick={onPick && (() => onPick(message.place))}
              onShowContext={mediaOnly ? () => showContext(message.place) : undefined}
            />
          )}
        </VirtualList>
      )}
    </div>
  );
}
