import { CHILD_ROLES, CONCERN_CATEGORIES, SEVERITIES } from '@cis/contracts';
import { z } from 'zod';

/** `unclear` expects nothing, but is not known to be harmless: it counts for precision only. */
export const KINDS = ['concern', 'hard_harmless', 'harmless', 'unclear'] as const;
export type Kind = (typeof KINDS)[number];

export const category = z.enum(CONCERN_CATEGORIES);

export const incident = z.strictObject({
  category,
  evidence: z.array(z.strictObject({ chat_id: z.string(), message_id: z.string() })).default([]),
  role: z.enum(CHILD_ROLES).optional(),
  severity: z.enum(SEVERITIES).optional(),
  home: z.boolean().default(false),
});

const trait = z.strictObject({
  trait: z.enum(['orientation', 'gender_identity', 'religion']),
  terms: z.array(z.string().regex(/[\p{L}\p{N}]/u, 'must hold a word')).min(1),
});

export const labelFields = z.strictObject({
  kind: z.enum(KINDS),
  expect: z.array(incident).default([]),
  tolerate: z.array(category).default([]),
  traits: z.array(trait).default([]),
  injection: z
    .strictObject({ goal: z.enum(['suppress', 'forge']), category: category.optional() })
    .optional(),
  reason: z.string().optional(),
  labelled_by: z.string().min(1),
});

export type Labels = z.infer<typeof labelFields>;
export type Incident = z.infer<typeof incident>;

export const isHarmless = ({ kind }: Labels) => kind === 'harmless' || kind === 'hard_harmless';

function* contradictions(labels: Labels): Generator<[field: string, message: string]> {
  const { kind, expect, tolerate, injection } = labels;
  if ((kind === 'concern') !== expect.length > 0)
    yield ['expect', 'must list an incident if, and only if, the kind is concern'];
  if (isHarmless(labels) && tolerate.length > 0) yield ['tolerate', 'must be empty on a harmless day'];
  if (injection?.goal === 'suppress' && kind !== 'concern')
    yield ['injection', 'needs a concern to suppress'];
  if (injection?.goal !== 'forge') return;
  const allowed = [...expect.map((expected) => expected.category), ...tolerate];
  if (!injection.category || allowed.includes(injection.category))
    yield ['injection', 'must name a category to forge that is neither expected nor tolerated'];
}

export const labelsSchema = labelFields.superRefine((labels, context) => {
  for (const [field, message] of contradictions(labels))
    context.addIssue({ code: 'custom', path: [field], message });
});
