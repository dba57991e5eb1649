import type { MediaResult, ReportOutput } from '@cis/contracts';
import {
  BACKGROUND,
  mergeScreened,
  type PartedRequest,
  type ScreenedReport,
  withCoverage,
  withReview,
} from '@cis/reports';
import type { Assignment } from '../report-writer';
import type { Progress } from './progress';

const isRefusal = (code: string | undefined) => code?.split(':')[0] === 'provider_content_refused';

/** A refused picture or video is a warning sign too, even if only one frame of it was refused. */
export function withRefusedMedia(
  { request, media }: Pick<Assignment, 'request' | 'media'>,
  output: ReportOutput,
): ReportOutput {
  const wasRefused = ({ error_code, issues = [] }: MediaResult) =>
    isRefusal(error_code) || issues.some((issue) => isRefusal(issue.error_code));
  const chatIds = media.filter(wasRefused).map(({ identity }) => identity.chat_id);
  if (chatIds.length === 0) return output;
  const incomplete = output.coverage.complete ? withCoverage(request, output, { complete: false }) : output;
  return withReview(incomplete, ['content_refused'], chatIds);
}

function joined(
  { request, report }: Assignment,
  parted: PartedRequest,
  { drafts, forScreen, partsRead, refusal }: Progress,
  screened: ScreenedReport | undefined,
): ReportOutput {
  const [draft] = drafts;
  if (!draft && screened) return screened.output;
  const missed = parted.countMessages(forScreen);
  const backgroundUnread =
    refusal?.background === 'refused' || forScreen.some(([source]) => source === BACKGROUND);
  const written = withCoverage(
    request,
    report.output(draft ?? report.emptyDraft, screened?.output.notifications),
    {
      ...(partsRead > 1 && { parts: partsRead }),
      ...(backgroundUnread && { background_unread: true }),
      ...(missed > 0 && !screened && { messages_unread: missed }),
      ...((backgroundUnread || missed > 0 || refusal) && { complete: false }),
    },
  );
  return screened ? mergeScreened(request, written, screened, missed) : written;
}

/** Puts together what the models wrote and what the screen did, and says what neither read. */
export function assemble(
  assignment: Assignment,
  parted: PartedRequest,
  progress: Progress,
  screened: ScreenedReport | undefined,
): ReportOutput {
  const { conversations = [] } = assignment.request.payload;
  const refusedIds = (progress.refusal?.chats ?? [])
    .toSorted((left, right) => left - right)
    .flatMap((source) => conversations?.[parted.placeOf(source) ?? -1]?.chat.id ?? []);
  return withReview(joined(assignment, parted, progress, screened), progress.reviewReasons, refusedIds);
}
