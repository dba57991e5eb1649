import { CONCERN_CATEGORIES, type InterWeekOutput, TREND_DIRECTIONS } from '@cis/contracts';
import { z } from 'zod';
import { headline, notificationDrafts, paragraph, references } from '../../output/draft-parts';
import type { FlowDefinition } from '../flow-definition';
import taskPrompt from './inter-week.prompt.md';

const trend = z.strictObject({
  evidence: references,
  description: paragraph,
  category: z.enum(['none', ...CONCERN_CATEGORIES]),
  direction: z.enum(TREND_DIRECTIONS),
  title: headline,
});

const draft = z.strictObject({
  trends: z.array(trend).max(10),
  notifications: notificationDrafts,
  summary: paragraph,
});

export const interWeek: FlowDefinition<z.input<typeof draft>, InterWeekOutput> = {
  step: 'inter_week_report',
  promptVersion: 'inter-week.v2',
  taskPrompt,
  draft,
  emptyDraft: { trends: [], notifications: [], summary: '' },
  retrospective: true,

  edit: ({ summary, notifications, trends }, editor) => ({
    summary: editor.prose(summary, '/summary'),
    notifications: editor.notifications(notifications),
    trends: trends
      .map(({ title, category, direction, description, evidence }, index) => ({
        title: editor.prose(title, `/trends/${index}/title`),
        ...(category !== 'none' && { category }),
        direction,
        description: editor.prose(description, `/trends/${index}/description`),
        ...editor.finding(evidence, `/trends/${index}/evidence`),
      }))
      .filter(({ title, description }) => title && description),
  }),
};
