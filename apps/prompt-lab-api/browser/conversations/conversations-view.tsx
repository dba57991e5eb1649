import type { ConversationSummary } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { useMemo } from 'preact/hooks';
import { conversationsQuery, messagesQuery } from '../api/queries';
import { hrefOf, replaceWith } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { Empty, Loaded } from '../ui/states';
import { ChatList } from './chat-list';
import { messagesOfSnapshot } from './chat-message';
import { ChatPane } from './chat-pane';
import { EvidenceBar, useCitedNotification } from './evidence-bar';

const entryOf = ({ alias, chat, messages, media_items }: ConversationSummary) => ({
  ...chat,
  alias,
  messages,
  mediaItems: media_items,
});

interface ChatProps {
  snapshotId: string;
  conversation: ConversationSummary;
  place: number | undefined;
  citedPlaces: number[] | undefined;
  onGoTo: (place: number) => void;
}

function Chat({ snapshotId, conversation, ...pane }: ChatProps) {
  const query = useQuery({ ...messagesQuery(snapshotId, conversation), select: messagesOfSnapshot });
  return (
    <div class="fill">
      <Loaded query={query} what="the messages">
        {(messages) => <ChatPane {...pane} chat={entryOf(conversation)} messages={messages} />}
      </Loaded>
    </div>
  );
}

/** `chat` is an alias and `at` an `orden_chat`. `run` and `finding` name the notification whose evidence is shown. */
function Browser({ snapshot, params, conversations }: ViewProps & { conversations: ConversationSummary[] }) {
  const snapshotId = snapshot.snapshot_id;
  const chats = useMemo(() => conversations.map(entryOf), [conversations]);
  const notification = useCitedNotification(snapshotId, params);
  const index = Math.max(
    conversations.findIndex(({ alias }) => alias === params.chat),
    0,
  );
  const conversation = conversations[index];
  if (!conversation) return <Empty title="This day has no messages" />;
  const show = (chat: string | undefined, at?: string) =>
    replaceWith(hrefOf(snapshotId, 'conversations', { ...params, chat, at }));

  return (
    <>
      {notification && (
        <EvidenceBar snapshotId={snapshotId} notification={notification} params={params} onShow={show} />
      )}
      <div class="conversations card">
        <ChatList chats={chats} index={index} onSelect={(next) => show(conversations[next]?.alias)} />
        <Chat
          key={index}
          snapshotId={snapshotId}
          conversation={conversation}
          place={Number(params.at) || undefined}
          citedPlaces={notification?.evidence
            .filter(({ chat_id }) => chat_id === conversation.alias)
            .map(({ message_id }) => Number(message_id))}
          onGoTo={(place) => show(conversation.alias, String(place))}
        />
      </div>
    </>
  );
}

/** An empty conversation has no alias, and the model never hears of it. */
const withMessages = (conversations: ConversationSummary[]) => conversations.filter(({ alias }) => alias);

export function ConversationsView(props: ViewProps) {
  const query = useQuery({ ...conversationsQuery(props.snapshot.snapshot_id), select: withMessages });
  return (
    <div class="view fill stack">
      <Loaded query={query} what="the conversations">
        {(conversations) => <Browser {...props} conversations={conversations} />}
      </Loaded>
    </div>
  );
}
