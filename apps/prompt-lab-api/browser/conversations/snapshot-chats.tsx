import type { ConversationSummary } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { conversationsQuery, fetchMessages, snapshotKey } from '../api/queries';
import { goTo, hrefOf, type Params, replaceWith } from '../shell/route';
import { counted } from '../ui/format';
import { Loaded, Warning } from '../ui/states';
import { ChatBrowser, type Marking } from './chat-browser';
import { messagesOfSnapshot } from './chat-message';

interface Props extends Marking {
  snapshotId: string;
  view: string;
  /** `chat` is an alias, and `at` an `orden_chat`. */
  params: Params;
}

function Chats({
  snapshotId,
  view,
  params,
  conversations,
  ...marking
}: Props & { conversations: ConversationSummary[] }) {
  const named = conversations.findIndex(({ alias }) => alias === (params.chat ?? alias));
  const index = Math.max(named, 0);
  const size = conversations[named]?.messages ?? 0;
  const at = Number(params.at);
  const place = Number.isInteger(at) && at >= 1 && at <= size ? at : undefined;
  return (
    <>
      {params.chat !== undefined && named < 0 && (
        <Warning>The link names a chat that this day does not have. This is its first chat.</Warning>
      )}
      {params.at !== undefined && named >= 0 && !place && (
        <Warning>
          The link names a message that this chat does not have. It has {counted(size, 'message')}.
        </Warning>
      )}
      <ChatBrowser
        {...marking}
        cacheKey={snapshotKey(snapshotId)}
        chats={conversations.map(({ alias, chat, messages, media_items }) => ({
          ...chat,
          alias,
          messages,
          mediaItems: media_items,
        }))}
        load={async (of) =>
          conversations[of] ? messagesOfSnapshot(await fetchMessages(snapshotId, conversations[of])) : []
        }
        position={{ index, place }}
        onMove={(next, isStep) =>
          (isStep ? replaceWith : goTo)(
            hrefOf(snapshotId, view, {
              ...params,
              chat: conversations[next.index]?.alias,
              at: next.place?.toString(),
            }),
          )
        }
      />
    </>
  );
}

/** An empty conversation has no alias, and the model never hears of it. */
const withMessages = (conversations: ConversationSummary[]) => conversations.filter(({ alias }) => alias);

/** Shows a snapshot's chats, and keeps the reader's place among them in the URL. */
export function SnapshotChats(props: Props) {
  const query = useQuery({ ...conversationsQuery(props.snapshotId), select: withMessages });
  return (
    <Loaded query={query} what="the conversations">
      {(conversations) => <Chats {...props} conversations={conversations} />}
    </Loaded>
  );
}
