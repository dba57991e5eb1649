import { isSerious, type UrgentTriageOutput } from '@cis/contracts';
import { z } from 'zod';
import { notificationDrafts, sentence } from '../../output/draft-parts';
import type { FlowDefinition } from '../flow-definition';
import taskPrompt from './urgent-triage.prompt.md';

const draft = z.strictObject({ notifications: notificationDrafts, summary: sentence });

export const urgentTriage: FlowDefinition<z.input<typeof draft>, UrgentTriageOutput> = {
  step: 'urgent_triage_report',
  promptVersion: 'urgent-triage.v2',
  taskPrompt,
  standsAlone: true,
  draft,
  emptyDraft: { notifications: [], summary: '' },

  edit: ({ summary, notifications }, editor) => ({
    summary: editor.prose(summary, '/summary'),
    notifications: editor.notifications(notifications).filter(isSerious),
  }),
};
