import type { Preview } from '@cis/prompt-lab-contract';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ChatList } from '../conversations/chat-list';
import { messagesOfDocument } from '../conversations/chat-message';
import { ChatPane } from '../conversations/chat-pane';
import { RequestDetails } from '../request/request-details';
import { Segments } from '../ui/controls';
import { Empty } from '../ui/states';

function Documents({ documents }: { documents: Preview['conversation_documents'] }) {
  const [{ index, place }, setPosition] = useState<{ index: number; place?: number }>({ index: 0 });
  const chats = useMemo(
    () =>
      documents.map((document) => {
        const shown = messagesOfDocument(document);
        return { ...document.chat, alias: document.chat.id, messages: shown.length, shown };
      }),
    [documents],
  );
  const chat = chats[index];
  if (!chat) return <Empty title="This day has no messages" />;
  return (
    <div class="conversations card">
      <ChatList chats={chats} index={index} onSelect={(next) => setPosition({ index: next })} />
      <ChatPane
        key={index}
        chat={chat}
        messages={chat.shown}
        place={place}
        onGoTo={(next) => setPosition({ index, place: next })}
      />
    </div>
  );
}

export function PreviewPanel({ preview }: { preview: Preview }) {
  const [part, setPart] = useState<'conversations' | 'request'>('conversations');
  const heading = useRef<HTMLHeadingElement>(null);
  const key = useId();
  const [shownAt] = useState(Date.now);
  useLayoutEffect(() => {
    heading.current?.focus();
    heading.current?.scrollIntoView({ block: 'start' });
  }, []);
  return (
    <section class="stack preview" aria-labelledby={key}>
      <div class="row spread">
        <div>
          <h2 id={key} ref={heading} tabIndex={-1}>
            Preview
          </h2>
          <p class="muted">As the model reads it, before any media is analysed.</p>
        </div>
        <Segments
          label="Part of the preview"
          value={part}
          onChange={setPart}
          options={[
            ['conversations', 'Conversations'],
            ['request', 'Request'],
          ]}
        />
      </div>
      {part === 'conversations' ? (
        <Documents documents={preview.conversation_documents} />
      ) : (
        <RequestDetails requests={preview.requests} cacheKey={['preview', shownAt]} />
      )}
    </section>
  );
}
