const LINE = /^(?<time>\d\d:\d\d) (?<name>[^:]+): (?<text>.+)$/;

/** A chat as it reads on a phone: one `HH:MM Name: text` line for each message. */
export interface Transcript {
  chat: { id: string; name: string; type: 'direct' | 'group' };
  lines: string;
}

export interface Day {
  date: string;
  utcOffset: string;
  childName: string;
}

export function toConversation({ chat, lines }: Transcript, { date, utcOffset, childName }: Day) {
  const messages = lines
    .trim()
    .split('\n')
    .map((line, index) => {
      const { time, name, text } = LINE.exec(line)?.groups ?? {};
      if (!time || !name || !text)
        throw new Error(`Line ${index + 1} of ${chat.id} is not "HH:MM Name: text"`);
      return {
        id: `m${index + 1}`,
        timestamp: `${date}T${time}:00${utcOffset}`,
        sender: { role: name === childName ? ('monitored' as const) : ('contact' as const), name },
        type: 'text',
        text,
      };
    });
  return { chat: { ...chat }, messages };
}
