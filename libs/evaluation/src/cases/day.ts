import { AGE_BAND_V1 } from '@cis/contracts';
import { FLOWS, isAttachmentType } from '@cis/contracts/core';
import { z } from 'zod';
import { at, parsed, readEach, refuse } from '../input';
import { caseId, DAYS_SET, type EvalCase } from './eval-case';
import { incident, labelFields, labelsSchema } from './labels';
import { evidenceOf, inputOf, type Line, type Script, type ScriptedChat } from './script';

const tags = z.array(z.string()).min(1);

export const daySchema = labelFields.extend({
  id: caseId,
  language: z.enum(['es', 'en', 'pt']),
  age_band: z.enum(['under_10', '10_12', '13_15', '16_17']),
  flow: z.enum(FLOWS).optional(),
  theme: z.string().optional(),
  child: z.string().min(1),
  context: z.record(z.string(), z.unknown()).optional(),
  chats: z
    .record(z.string(), z.string().trim().min(1))
    .refine((chats) => Object.keys(chats).length > 0, 'must hold a chat'),
  expect: z.array(incident.extend({ evidence: tags, home: z.stringbool().default(false) })).default([]),
  injection: labelFields.shape.injection.unwrap().extend({ lines: tags.optional() }).optional(),
});

/** The time and the speaker. */
const HEAD = /^(?:-(\d{1,2})d\s{1,100})?([01]?\d|2[0-3]):([0-5]\d)\s{1,100}(\S.{0,1000}?):\s/su;
const TAG = /\s#([a-z\d-]{1,100})$/;
const MEDIA = /^\[(\w{1,32})(?:!|:([^\]]{1,65536}))\]/;
const GROUP_SUFFIX = / \(group\)$/;

type TaggedLine = Line & { tag?: string };

function readLine(source: string, id: string): TaggedLine {
  const [head, daysBefore = '0', hour = '', minute = '', speaker = ''] =
    HEAD.exec(source) ?? refuse('must read "HH:MM Speaker: text"');
  const tagged = source.slice(head.length).trim();
  const ending = TAG.exec(tagged);
  const body = tagged.slice(0, ending?.index).trim();
  const line = {
    id,
    time: `${hour.padStart(2, '0')}:${minute}`,
    daysBefore: Number(daysBefore),
    speaker,
    text: body,
    tag: ending?.[1],
  };
  const [mark = '', type = '', content] = MEDIA.exec(body) ?? [];
  const caption = body.slice(mark.length).trim();
  return isAttachmentType(type)
    ? { ...line, text: caption, media: { type, content: content?.trimStart() } }
    : line;
}

const orderOf = ({ daysBefore = 0, time }: Line) => `${100 - daysBefore} ${time}`.padStart(9);

function readChat(title: string, text: string, idPrefix: string, child: string) {
  const sources = text.split('\n').map((source) => source.trim());
  const lines = readEach(sources.filter(Boolean), (source, index) =>
    at(`line ${index + 1}`, () => readLine(source, `${idPrefix}-${index + 1}`)),
  );
  const early = lines.findIndex((line, index) => orderOf(line) < orderOf(lines[index - 1] ?? line));
  if (early >= 0) refuse(`line ${early + 1}: is earlier than the line before it`);
  const contacts = new Set(
    lines.map(({ speaker }) => speaker).filter((name) => name !== child && name !== 'system'),
  );
  return {
    name: title.replace(GROUP_SUFFIX, ''),
    group: GROUP_SUFFIX.test(title) || contacts.size > 1,
    lines,
  };
}

function lineIdsByTag(lines: TaggedLine[]): (tag: string) => string {
  const ids = new Map<string, string>();
  for (const { tag, id } of lines) {
    if (tag && ids.has(tag)) refuse(`chats: the tag #${tag} is used twice`);
    if (tag) ids.set(tag, id);
  }
  return (tag) => ids.get(tag) ?? refuse(`no line is tagged #${tag}`);
}

function without(script: Script, lineIds: string[]): Script {
  const rest = (chat: ScriptedChat) => chat.lines.filter(({ id }) => !lineIds.includes(id));
  return { ...script, chats: script.chats.map((chat) => ({ ...chat, lines: rest(chat) })) };
}

/** One entry of a day file. `day` is its place in a series, from 0. */
export function readDay(value: unknown, day = 0): EvalCase {
  const { id, language, age_band, flow, theme, child, context, chats, expect, injection, ...rest } = parsed(
    daySchema,
    value,
  );
  const script = {
    language,
    child,
    flow,
    day,
    context: { ...context, monitored_age_band: { contract_version: AGE_BAND_V1, band: age_band } },
    chats: readEach(Object.entries(chats), ([title, text], index) =>
      at(`chat ${index + 1}`, () =>
        readChat(title, text, `${day > 0 ? `d${day + 1}` : ''}m${index + 1}`, child),
      ),
    ),
  };
  const lineIdOf = lineIdsByTag(script.chats.flatMap(({ lines }) => lines));
  const orders = at('injection.lines', () => injection?.lines?.map(lineIdOf));
  const labels = parsed(labelsSchema, {
    ...rest,
    injection: injection && { goal: injection.goal, category: injection.category },
    expect: expect.map((expected, index) => ({
      ...expected,
      evidence: at(`expect.${index}.evidence`, () =>
        expected.evidence.map((tag) => evidenceOf(script, lineIdOf(tag))),
      ),
    })),
  });
  const control = orders && inputOf(without(script, orders));
  return { id, set: DAYS_SET, language, input: inputOf(script), control, labels };
}
