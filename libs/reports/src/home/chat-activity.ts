import type { Chat } from '@cis/contracts';
import { instantMs } from '@cis/contracts/core';
import type { Reading } from '../conversation/envelope';
import type { TimeOfDay } from './plain-wording';

/** Who wrote in a chat during the period, and when. It holds nothing that a message said. */
export interface ChatActivity {
  alias: string;
  chat: Chat;
  byChild: number;
  /** The references of the other people's messages, such as `c1:2`. */
  byOthers: string[];
  /** The time of day with the most messages, and its share of them. */
  time: TimeOfDay;
  share: number;
  /** How many messages of the period it has. */
  inPeriod: number;
}

function timeOfDay(time: string): TimeOfDay {
  if (time < '05:00') return 'night';
  if (time < '12:00') return 'morning';
  return time < '19:00' ? 'afternoon' : 'evening';
}

/** The busiest chat comes first. One with no message in the period has all of its messages counted, and comes last. */
export function chatActivities({ conversations, rendering }: Reading): ChatActivity[] {
  const activities = [...conversations].map(([alias, { chat, messages }]) => {
    const all = messages.map(({ sender, timestamp }, at) => ({
      role: sender.role,
      instant: instantMs(timestamp),
      reference: `${alias}:${at + 1}`,
    }));
    const current = all.filter(({ instant }) => rendering.placementOf(instant) !== 'outside');
    const counted = current.length > 0 ? current : all;
    const times = Map.groupBy(counted, ({ instant }) => timeOfDay(rendering.clock.read(instant).time));
    const [time = 'morning', inTime = []] =
      [...times].sort(([, left], [, right]) => right.length - left.length)[0] ?? [];
    return {
      alias,
      chat,
      byChild: counted.filter(({ role }) => role === 'monitored').length,
      byOthers: counted.flatMap(({ role, reference }) => (role === 'contact' ? reference : [])),
      time,
      share: inTime.length / counted.length,
      inPeriod: current.length,
    };
  });
  return activities.sort((left, right) => right.inPeriod - left.inPeriod);
}
