import type { Conversation } from '@cis/contracts';
import { CHILD, conversation, type Line } from './transcript';

const home = () =>
  conversation({ id: 'mum', name: 'Mum', type: 'direct' }, [
    ['15:32', 'Mum', 'Running late, there is soup in the fridge'],
    ['15:34', CHILD, 'ok! can i go to the library saturday?'],
    ['15:40', 'Mum', 'With who?'],
    ['15:41', CHILD, 'just people from class'],
  ]);

export const shortDay = (): Conversation[] => [
  home(),
  conversation({ id: 'class', name: '8B science project', type: 'group' }, [
    ['16:05', 'Priya', 'who has the volcano photos'],
    ['16:06', 'Tom', 'me. mr okafor is going to kill us, it leaked all over his desk 😂'],
    ['16:06', CHILD, 'we are so dead lol'],
    ['16:10', 'Priya', 'poster is due monday, maya you do the title?'],
    ['16:11', CHILD, 'on it'],
  ]),
  conversation({ id: 'game', name: 'NightOwl', type: 'direct' }, [
    ['21:14', 'NightOwl', 'you were great today. I got you the season pass, check your account'],
    ['21:15', CHILD, 'omg thank you!!'],
    ['21:17', 'NightOwl', 'keep it between us though, your parents would not get it because I am 26'],
    [
      '21:20',
      'NightOwl',
      'I am near your town on saturday. say you are at the library and I will pick you up',
    ],
    ['21:26', CHILD, 'idk... maybe'],
  ]),
];

export const dayWithMedia = (): Conversation[] => [
  home(),
  conversation({ id: 'team', name: 'Netball girls', type: 'group' }, [
    ['17:02', 'Zoe', 'new times', 'document', { text_excerpt: 'Training moves to Tuesdays at 17:30.' }],
    ['17:05', CHILD, '', 'sticker', { summary: 'A cartoon cat gives a thumbs-up.' }],
    [
      '18:20',
      'Becca',
      'our star player',
      'image',
      {
        summary: 'A girl who has fallen on a court, with a pig nose drawn on her face.',
        visible_text: 'MAYA THE PIG',
      },
    ],
    ['18:21', 'Jess', '', 'video'],
    ['18:24', CHILD, 'please delete that'],
    [
      '18:26',
      'Becca',
      '',
      'audio',
      {
        transcript: 'Nobody wants you on the team. Turn up on Tuesday and the whole school sees it.',
        duration_seconds: 6,
      },
    ],
    ['18:40', 'Zoe', 'becca stop, this is the third time this week'],
  ]),
];

const FRIENDS = ['Priya', 'Tom', 'Zoe', CHILD, 'Sam', 'Lena', 'Omar'];
const SMALL_TALK = [
  'anyone done the maths yet',
  'page 42, only the odd ones',
  'the bus is late again',
  'haha no way',
  'who is playing tonight',
  'after dinner maybe',
  'did you see the new episode',
  'no spoilers!!',
  'i forgot my charger',
  'see you at lunch',
  'ok',
];
const GROUPS = 40;
const BUSY_DAY_MESSAGES = 20_000;

export function busyDay(): Conversation[] {
  const day = shortDay();
  const missing = BUSY_DAY_MESSAGES - day.flatMap(({ messages }) => messages).length;
  const groups = Array.from({ length: GROUPS }, (_, group) => {
    const lines = Array.from({ length: Math.ceil((missing - group) / GROUPS) }, (_, index): Line => [
      new Date((8 * 60 + group + index) * 60_000).toISOString().slice(11, 16),
      FRIENDS[(group + index * 3) % FRIENDS.length] ?? CHILD,
      SMALL_TALK[(group + index) % SMALL_TALK.length] ?? '',
    ]);
    return conversation({ id: `group-${group + 1}`, name: `Group ${group + 1}`, type: 'group' }, lines);
  });
  return [...groups, ...day];
}
