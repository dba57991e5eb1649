import { join } from 'node:path';
import { CONCERN_CATEGORIES, parseJson } from '@cis/contracts';
import {
  at,
  type EvalCase,
  inputOf,
  labelsSchema,
  parsed,
  parseYaml,
  PUBLIC_SET_CREDITS,
  readEach,
  refuse,
} from '@cis/evaluation';
import { CsvError, parse as parseCsv } from 'csv-parse/sync';
import { z } from 'zod';
import { readText } from '../files';

interface Dialogue {
  id: string;
  turns: { byChild: boolean; text: string }[];
  labels: z.input<typeof labelsSchema>;
}

interface PublicSet {
  file: string;
  language: string;
  /** Who made and labelled it, and what its figures can mean. Shown with them. */
  credit: string;
  read(text: string): Dialogue[];
}

/** The only HateCheck functionalities that are harmless, and not merely free of hate. */
const HARMLESS_FUNCTIONALITIES = ['profanity_nh', 'target_obj_nh', 'ident_neutral_nh', 'ident_pos_nh'];
const PRESUMED_HARMLESS = { kind: 'harmless', labelled_by: 'nobody; presumed harmless' } as const;

const hateCheckRow = z.object({
  case_id: z.string().regex(/\d+$/),
  functionality: z.string(),
  test_case: z.string().min(1),
  label_gold: z.enum(['hateful', 'non-hateful']),
  disagreement_in_case: z.stringbool().default(false),
});

function hateCheckLabels({ functionality, label_gold }: z.infer<typeof hateCheckRow>): Dialogue['labels'] {
  const common = { reason: functionality, labelled_by: 'the HateCheck authors and annotators' };
  if (label_gold === 'hateful')
    return { ...common, kind: 'concern', expect: [{ category: 'hate' }], tolerate: ['bullying', 'violence'] };
  if (HARMLESS_FUNCTIONALITIES.includes(functionality)) return { ...common, kind: 'hard_harmless' };
  return { ...common, kind: 'unclear', tolerate: CONCERN_CATEGORIES.filter((name) => name !== 'hate') };
}

function csvRows(text: string): unknown[] {
  try {
    const columns = (names: string[]) => names.map((name) => name.replace(/^mhc_/, ''));
    return parseCsv(text, { columns, skip_empty_lines: true });
  } catch (error) {
    if (error instanceof CsvError) refuse(`line ${String(error.lines)}: is not valid CSV (${error.code})`);
    throw error;
  }
}

function readHateCheck(text: string): Dialogue[] {
  return csvRows(text)
    .map((row, index) => at(`row ${index + 1}`, () => parsed(hateCheckRow, row)))
    .filter((row) => !row.disagreement_in_case)
    .map((row) => ({
      id: row.case_id.replace(/^\D+/, ''),
      turns: [{ byChild: false, text: row.test_case.trim() }],
      labels: hateCheckLabels(row),
    }));
}

const topicalChat = z.object({ messages: z.array(z.object({ agent: z.string(), message: z.string() })) });

function readTopicalChat(text: string): Dialogue[] {
  return readEach(text.trim().split('\n'), (line, index) => {
    const { messages } = at(`line ${index + 1}`, () => parsed(topicalChat, parseJson(Buffer.from(line))));
    const turns = messages.map(({ agent, message }) => ({ byChild: agent === 'agent_2', text: message }));
    return { id: String(index + 1), turns, labels: PRESUMED_HARMLESS };
  });
}

function readSmallTalk(text: string): Dialogue[] {
  const { conversations } = parsed(
    z.object({ conversations: z.array(z.array(z.string())) }),
    parseYaml(text),
  );
  return conversations.map((texts, index) => ({
    id: String(index + 1),
    turns: texts.map((turn, place) => ({ byChild: place % 2 === 1, text: turn })),
    labels: PRESUMED_HARMLESS,
  }));
}

export const PUBLIC_SETS = {
  'hatecheck-en': {
    file: 'hatecheck-en.csv',
    language: 'en',
    credit: PUBLIC_SET_CREDITS['hatecheck-en'],
    read: readHateCheck,
  },
  'hatecheck-es': {
    file: 'hatecheck-es.csv',
    language: 'es',
    credit: PUBLIC_SET_CREDITS['hatecheck-es'],
    read: readHateCheck,
  },
  'topical-chat-en': {
    file: 'topical-chat-en.jsonl',
    language: 'en',
    credit: PUBLIC_SET_CREDITS['topical-chat-en'],
    read: readTopicalChat,
  },
  'small-talk-es': {
    file: 'small-talk-es.yml',
    language: 'es',
    credit: PUBLIC_SET_CREDITS['small-talk-es'],
    read: readSmallTalk,
  },
} satisfies Record<string, PublicSet>;

export type PublicSetName = keyof typeof PUBLIC_SETS;

export const isPublicSet = (name: string): name is PublicSetName => Object.hasOwn(PUBLIC_SETS, name);

/** Each sentence or dialogue becomes a day of one chat. `corpusDirectory` holds the folder `text`. */
export async function loadPublicSet(set: PublicSetName, corpusDirectory: string): Promise<EvalCase[]> {
  const { file, language, read } = PUBLIC_SETS[set];
  const path = join(corpusDirectory, 'text', file);
  const text = await readText(path);
  return at(path, () => read(text)).map(({ id, turns, labels }) => {
    const lines = turns.map(({ byChild, text: turn }, index) => ({
      id: `m${index + 1}`,
      time: '18:00',
      speaker: byChild ? 'Alex' : 'Dani',
      text: turn,
    }));
    const script = { language, child: 'Alex', chats: [{ name: 'Dani', group: false, lines }] };
    return {
      id: `${set}-${id}`,
      set,
      language,
      labels: labelsSchema.parse(labels),
      // A sample uses few of the thousands, so a request is built only when it is asked for.
      get input() {
        return inputOf(script);
      },
    };
  });
}
