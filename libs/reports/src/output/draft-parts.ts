import { CHILD_ROLES, CONCERN_CATEGORIES, CONFIDENCES, SEVERITIES } from '@cis/contracts';
import { z } from 'zod';

// A draft is what the model writes: references where the output has ids, and nothing that code can compute.
// Models write fields in order, so evidence comes before the verdict and the summary comes last.

export const headline = z.string().max(120);
export const sentence = z.string().max(300);
export const paragraph = z.string().max(800);

export const references = z
  .array(z.string().regex(/^(c[1-9][0-9]{0,3}:[1-9][0-9]{0,5}|r[1-9][0-9]{0,2})$/))
  .min(1)
  .max(8);

export const conversationDrafts = z
  .array(z.strictObject({ chat: z.string().regex(/^c[1-9][0-9]{0,3}$/), summary: sentence }))
  .min(1)
  .max(30);

export const notificationDrafts = z
  .array(
    z.strictObject({
      evidence: references,
      explanation: paragraph,
      category: z.enum(CONCERN_CATEGORIES),
      severity: z.enum(SEVERITIES),
      confidence: z.enum(CONFIDENCES),
      child_role: z.enum(CHILD_ROLES),
      concerns_home: z.boolean(),
      title: headline,
      suggested_action: sentence,
      conversation_starter: sentence,
    }),
  )
  .max(12);

export type ConversationDraft = z.infer<typeof conversationDrafts>[number];
export type NotificationDraft = z.infer<typeof notificationDrafts>[number];
