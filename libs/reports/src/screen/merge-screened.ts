import {
  type ConversationSummary,
  type FlowRunRequest,
  type Notification,
  type ReportOutput,
  severityRank,
} from '@cis/contracts';
import { byUrgency } from '../output/draft-editor';
import { withoutCoverageNotice } from '../output/phrases';
import { withReview } from '../output/review';
import { ScreenProse } from './screen-prose';
import type { ScreenedReport } from './screen-request';

type Output = ReportOutput & { conversations?: ConversationSummary[] };

/** The screen reads a chat whole, so it can find again what the model found in a stretch of it. */
function repeats(screened: Notification, written: Notification): boolean {
  return (
    screened.category === written.category &&
    (written.concerns_home || !screened.concerns_home) &&
    severityRank(screened) <= severityRank(written) &&
    screened.evidence.every(({ chat_id }) => written.evidence.some((cited) => cited.chat_id === chat_id))
  );
}

/**
 * Adds the screen's report on some chats to a model's report, whose coverage counts the whole request.
 * `messagesScreened` says how many messages the model did not read.
 */
export function mergeScreened(
  request: FlowRunRequest,
  model: Output,
  screened: Pick<ScreenedReport, 'outputBeside'>,
  messagesScreened: number,
): Output {
  const prose = new ScreenProse(request);
  const coverage = { ...model.coverage, complete: false, messages_screened: messagesScreened };
  // The screen may not see that a story is about the home, where the model did in the stretch that it read.
  const screen: Output = screened.outputBeside(
    model.notifications.filter(({ concerns_home }) => concerns_home),
  );
  const added = screen.notifications.filter(
    (found) => !model.notifications.some((written) => repeats(found, written)),
  );

  // A model's line on a chat that it read only in part could call it harmless, so the screen's replaces it.
  const screenedIds = new Set(screen.conversations?.map(({ chat_id }) => chat_id));
  const places = new Map(request.payload.conversations?.map(({ chat }, index) => [chat.id, index]));
  const placeOf = ({ chat_id }: ConversationSummary) => places.get(chat_id) ?? 0;
  const conversations = model.conversations
    ?.filter(({ chat_id }) => !screenedIds.has(chat_id))
    .concat(screen.conversations ?? [])
    .sort((left, right) => placeOf(left) - placeOf(right));
  return withReview(
    {
      ...model,
      summary: prose.sharedSummary(withoutCoverageNotice(model, prose.phrases), added, coverage),
      notifications: [...model.notifications, ...added].sort(byUrgency),
      ...(conversations && { conversations }),
      coverage,
    },
    screen.review?.reasons ?? [],
    screen.review?.chat_ids,
  );
}
