import { CONFIDENCES, type InitialIngestionOutput, RELATIONSHIPS } from '@cis/contracts';
import { z } from 'zod';
import {
  conversationDrafts,
  headline,
  notificationDrafts,
  paragraph,
  references,
  sentence,
} from '../../output/draft-parts';
import type { FlowDefinition } from '../flow-definition';
import taskPrompt from './initial-ingestion.prompt.md';

const contact = z.strictObject({
  name: headline,
  evidence: references,
  description: sentence,
  relationship: z.enum(RELATIONSHIPS),
  confidence: z.enum(CONFIDENCES),
});

const draft = z.strictObject({
  conversations: conversationDrafts,
  contacts: z.array(contact).max(20),
  interests: z.array(headline).max(8),
  notifications: notificationDrafts,
  summary: paragraph,
});

export const initialIngestion: FlowDefinition<z.infer<typeof draft>, InitialIngestionOutput> = {
  step: 'initial_ingestion_report',
  promptVersion: 'initial-ingestion.v1',
  taskPrompt,
  draft,
  emptyDraft: { conversations: [], contacts: [], interests: [], notifications: [], summary: '' },

  edit: ({ summary, notifications, conversations, contacts, interests }, editor) => ({
    summary: editor.prose(summary),
    notifications: editor.notifications(notifications),
    conversations: editor.conversations(conversations),
    contacts: contacts.map(({ name, relationship, confidence, description, evidence }, index) => ({
      name: editor.prose(name),
      relationship,
      confidence,
      description: editor.prose(description),
      ...editor.finding(evidence, `/contacts/${index}/evidence`),
    })),
    interests: interests.map((interest) => editor.prose(interest)),
  }),
};
