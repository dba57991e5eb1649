import type { MediaItemProgress } from '@cis/prompt-lab-contract';
import { StatusBadge } from '../ui/badge';
import { counted, formatCount, inWords } from '../ui/format';
import { VirtualList } from '../ui/virtual-list';

function stageOf(items: MediaItemProgress[] | undefined, done: number, total: number): string {
  if (done === total) return 'Building the conversations';
  return items ? `${formatCount(done)} of ${counted(total, 'media item')} done` : 'Waiting for a worker';
}

export function MediaProgress({ items, total }: { items: MediaItemProgress[] | undefined; total: number }) {
  const done = items?.filter(({ status }) => status !== 'waiting' && status !== 'running').length ?? 0;
  return (
    <div class="view fill stack preparing">
      <div class="stack tight">
        <div class="row spread">
          <h2>Preparing</h2>
          <span role="status">{stageOf(items, done, total)}</span>
        </div>
        <progress aria-label="Preparation" value={done} max={total + 1} />
        <p class="muted">You can leave this page: the preparation goes on without it.</p>
      </div>
      {items && items.length > 0 && (
        <VirtualList class="card" label="Media items" items={items} estimatedHeightPx={46}>
          {({ media_type, conversation_index, orden_chat, status, error_code }) => (
            <div class="row media-item">
              <strong>{inWords(media_type)}</strong>
              <span class="muted grow">
                Chat {conversation_index + 1}, message {orden_chat}
              </span>
              {error_code && <code>{error_code}</code>}
              <StatusBadge status={status} />
            </div>
          )}
        </VirtualList>
      )}
    </div>
  );
}
