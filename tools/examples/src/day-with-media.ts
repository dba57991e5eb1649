import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ATTACHMENTS } from './day/media';
import { DAY, exampleDayEnvelope } from './examples';

function withAttachments(host: string) {
  const envelope = exampleDayEnvelope();
  const conversations = envelope.payload.payload.conversations.map(({ chat, messages }) => {
    const attached = ATTACHMENTS.filter(({ chatId }) => chatId === chat.id).map(
      ({ time, sender, fields }) => ({
        id: fields.file_name,
        timestamp: `${DAY.date}T${time}:00${DAY.utcOffset}`,
        sender: { role: 'contact', name: sender },
        media_url: `http://${host}/${fields.file_name}`,
        ...fields,
      }),
    );
    return { chat, messages: [...messages, ...attached] };
  });
  const recipe = `${envelope.payload.flow}-all-media`;
  return {
    ...envelope,
    payload: { ...envelope.payload, recipe, payload: { ...envelope.payload.payload, conversations } },
  };
}

/** The example day with its attachments, which are served from loopback until this is disposed of. */
export async function serveExampleDay(ffmpeg: string) {
  const files = new Map<string | undefined, Buffer>();
  for (const { fields, make } of ATTACHMENTS) files.set(`/${fields.file_name}`, await make(ffmpeg));
  const server = createServer(({ url }, response) =>
    response.writeHead(files.has(url) ? 200 : 404).end(files.get(url)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    envelope: withAttachments(host),
    settings: { MEDIA_ALLOWED_PRIVATE_HOSTS: host },
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
