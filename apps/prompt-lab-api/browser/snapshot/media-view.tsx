import type { MediaItemProgress, SnapshotProgress } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { conversationsQuery, progressQuery } from '../api/queries';
import { chatName } from '../conversations/chat-list';
import { hrefOf } from '../shell/route';
import { StatusBadge } from '../ui/badge';
import { counted, formatCount, inWords } from '../ui/format';
import { Empty, FaultText, Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { VirtualList } from '../ui/virtual-list';
import type { ViewProps } from './view-props';

function stageOf(items: MediaItemProgress[] | undefined, done: number, total: number): string {
  if (done === total) return 'Building the conversations';
  return items ? `${formatCount(done)} of ${counted(total, 'media item')} done` : 'Waiting for a worker';
}

function MediaItems({ snapshot: { snapshot_id, status }, media = [] }: SnapshotProgress) {
  const { data: conversations } = useQuery({
    ...conversationsQuery(snapshot_id),
    enabled: status !== 'pending',
  });
  return (
    <VirtualList class="card" label="Media items" items={media} estimatedHeightPx={46}>
      {({ media_type, conversation_index, orden_chat, status: state, error_code }) => {
        const conversation = conversations?.[conversation_index];
        return (
          <div class="row media-item">
            <strong>{inWords(media_type)}</strong>
            <span class="muted grow">
              {conversation ? (
                <a
                  href={hrefOf(snapshot_id, 'conversations', {
                    chat: conversation.alias,
                    at: String(orden_chat),
                  })}
                >
                  <Text>{chatName(conversation.chat)}</Text>, message {orden_chat}
                </a>
              ) : (
                `Chat ${conversation_index + 1}, message ${orden_chat}`
              )}
            </span>
            <StatusBadge status={state} />
            {error_code && <FaultText fault={{ code: error_code }} />}
          </div>
        );
      }}
    </VirtualList>
  );
}

export function MediaProgress(progress: SnapshotProgress) {
  const { media, snapshot } = progress;
  const total = snapshot.counts.media_items;
  const done = media?.filter(({ status }) => status !== 'waiting' && status !== 'running').length ?? 0;
  return (
    <div class="view fill stack preparing">
      <div class="stack tight">
        <div class="row spread">
          <h2>Preparing</h2>
          <span role="status">{stageOf(media, done, total)}</span>
        </div>
        <progress aria-label="Preparation" value={done} max={total + 1} />
        <p class="muted">You can leave this page: the preparation goes on without it.</p>
      </div>
      {media && media.length > 0 && <MediaItems {...progress} />}
    </div>
  );
}

export function MediaView({ snapshot }: ViewProps) {
  const query = useQuery(progressQuery(snapshot.snapshot_id));
  return (
    <div class="view fill stack preparing">
      <Loaded query={query} what="the media items">
        {(progress) =>
          progress.media?.length ? (
            <MediaItems {...progress} />
          ) : (
            <Empty title="This day has no files or links" />
          )
        }
      </Loaded>
    </div>
  );
}
