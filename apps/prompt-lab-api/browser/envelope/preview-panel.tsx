import type { Preview } from '@cis/prompt-lab-contract';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ChatBrowser } from '../conversations/chat-browser';
import { messagesOfDocument } from '../conversations/chat-message';
import type { Position } from '../conversations/chat-search';
import { RequestDetails } from '../request/request-details';
import { Segments } from '../ui/controls';

function Documents({
  documents,
  cacheKey,
}: {
  documents: Preview['conversation_documents'];
  cacheKey: readonly unknown[];
}) {
  const [position, setPosition] = useState<Position>({ index: 0 });
  const messages = useMemo(() => documents.map(messagesOfDocument), [documents]);
  const chats = documents.map(({ chat }, index) => ({
    ...chat,
    alias: chat.id,
    messages: messages[index]?.length ?? 0,
  }));
  return (
    <ChatBrowser
      cacheKey={cacheKey}
      chats={chats}
      load={(index) => messages[index] ?? []}
      position={position}
      onMove={setPosition}
    />
  );
}

export function PreviewPanel({ preview }: { preview: Preview }) {
  const [part, setPart] = useState<'conversations' | 'request'>('conversations');
  const heading = useRef<HTMLHeadingElement>(null);
  const key = useId();
  const [cacheKey] = useState(() => ['preview', Date.now()]);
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
        <Documents documents={preview.conversation_documents} cacheKey={cacheKey} />
      ) : (
        <RequestDetails requests={preview.requests} cacheKey={cacheKey} fileStem="preview" />
      )}
    </section>
  );
}
