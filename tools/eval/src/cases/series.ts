import { at, category, daySchema, type EvalCase, parsed, readDay, readEach, refuse } from '@cis/evaluation';
import { z } from 'zod';
import type { EverydayChats } from './everyday-chats';

const dayNumber = z.coerce.number().int().min(1).max(60);
const EVERYDAY_LINES = 12;

const seriesSchema = daySchema
  .pick({ language: true, age_band: true, child: true, tolerate: true, labelled_by: true })
  .extend({
    series: daySchema.shape.id,
    length: dayNumber,
    /** The story is told in this one chat, on the days that `days` lists. */
    chat: z.string().min(1),
    days: z.record(z.string(), z.string()),
    /** Without this, the series is harmless. From that day on, its chat calls for a notification. */
    concern: z.strictObject({ category, clear_from: dayNumber }).optional(),
  });

/** Reads a story that runs for some days. Each day also gets a stretch of everyday chat. */
export function readSeries(value: unknown, everyday: EverydayChats): EvalCase[] {
  const { series: id, length, chat, days, concern, tolerate, ...shared } = parsed(seriesSchema, value);
  const numbers = Object.keys(days).map(Number);
  if (numbers.some((day) => !Number.isInteger(day) || day < 1 || day > length))
    refuse(`days: must be numbered from 1 to ${length}`);

  function labelsOf(day: number) {
    if (!concern || day < Math.min(...numbers)) return { kind: days[day] ? 'hard_harmless' : 'harmless' };
    // Before it is clear, to raise the concern is early and not wrong.
    if (!days[day] || day < concern.clear_from)
      return { kind: 'unclear', tolerate: [concern.category, ...tolerate] };
    return { kind: 'concern', tolerate, expect: [{ category: concern.category, evidence: ['story'] }] };
  }

  return readEach(
    Array.from({ length }, (_, index) => index + 1),
    (day) =>
      at(`day ${day}`, () => {
        const dayId = `${id}-${String(day).padStart(2, '0')}`;
        const story = days[day]?.trim();
        // A chat's id follows from its place, which has to be the same on every day.
        const chats = {
          [chat]: `${story ?? '00:00 system: .'} #story`,
          ...everyday.compose(shared, EVERYDAY_LINES, dayId, [chat]),
        };
        const read = readDay({ ...shared, id: dayId, chats, ...labelsOf(day) }, day - 1);
        const [storyChat] = read.input.request.payload.conversations ?? [];
        if (!story && storyChat) storyChat.messages = [];
        return { ...read, series: { id, day } };
      }),
  );
}
