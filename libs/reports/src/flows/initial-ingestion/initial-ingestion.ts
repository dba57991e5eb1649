import { CONFIDENCES, type InitialIngestionOutput, RELATIONSHIPS } from '@cis/contracts';
import { z } from 'zod';
import {
  conversationDrafts,
  headline,
  notificationDrafts,
  paragraph,
  references,
  sentence,
  watchDrafts,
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
  watch: watchDrafts,
  summary: paragraph,
});

export const initialIngestion: FlowDefinition<z.input<typeof draft>, InitialIngestionOutput> = {
  step: 'initial_ingestion_report',
  promptVersion: 'initial-ingestion.v2',
  taskPrompt,
  draft,
  emptyDraft: { conversations: [], contacts: [], interests: [], notifications: [], summary: '' },

  edit: ({ summary, notifications, conversations, contacts, interests }, editor) => ({
    summary: editor.prose(summary, '/summary'),
    notifications: editor.notifications(notifications),
    conversations: editor.conversations(conversations),
    contacts: contacts.map(({ name, relationship, confidence, description, evidence }, index) => ({
      name: editor.name(name),
      relationship,
      confidence,
      description: editor.description(description, evidence, `/contacts/${index}/description`),
      ...editor.finding(evidence, `/contacts/${index}/evidence`),
    })),
    interests: interests
      .map((interest, index) => editor.prose(interest, `/interests/${index}`))
      .filter(Boolean),
  }),
};
