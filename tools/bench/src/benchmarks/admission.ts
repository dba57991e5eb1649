import { admitRequest, fingerprintIntent, parseJson } from '@cis/contracts';
import { DAILY_FLOW } from '@cis/contracts/core';
import type { Benchmark } from '../benchmark';
import { medianMs } from '../timing';

const [CHATS, MESSAGES_PER_CHAT] = [50, 2000];
const TEXTS = [
  'Hola',
  '¿venís mañana al entrenamiento?',
  'jaja sí 😂',
  'dale, después te paso la tarea de historia',
  'no sé\npreguntale',
];
const DAY_START_MS = Date.UTC(2026, 5, 15);

function message(index: number) {
  return {
    id: `m${index}`,
    timestamp: new Date(DAY_START_MS + index * 40_000).toISOString().replace('.000Z', '-03:00'),
    sender: index % 2 ? { role: 'contact', name: 'Sofi' } : { role: 'monitored' },
    type: 'text',
    text: `${TEXTS[index % TEXTS.length] ?? ''} ${index}`,
  };
}

export const benchmark: Benchmark = {
  title: 'Admitting 100,000 messages',
  async run() {
    const conversations = Array.from({ length: CHATS }, (_, chat) => ({
      chat: { id: `chat-${chat}`, name: 'Sofi', type: 'direct' },
      messages: Array.from({ length: MESSAGES_PER_CHAT }, (_, index) => message(index)),
    }));
    const bytes = Buffer.from(
      JSON.stringify({ flow: DAILY_FLOW, payload: { monitored: { id: 'minor-1' }, conversations } }),
    );
    const key = { id: 'bench', secret: 'bench-secret' };
    return [
      {
        name: 'Parse, validate, normalize and fingerprint',
        unit: 'ms',
        value: await medianMs(() => fingerprintIntent(key, 'tenant-1', admitRequest(parseJson(bytes)))),
        baseline: {
          name: 'JSON.parse of the same bytes',
          value: await medianMs(() => JSON.parse(bytes.toString())),
        },
        target: { atMost: 8 },
      },
    ];
  },
};
