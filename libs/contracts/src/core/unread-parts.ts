import type { MediaIssue, MediaResult } from '../results/media-result';

/** Why a reader did not account for all of a file or page. */
export type UnreadCause =
  | `${'text' | 'page' | 'picture' | 'time' | 'duration' | 'nesting'}_limit`
  | `${'sound' | 'picture' | 'other'}_track`
  | 'frames'
  | 'missing_end'
  | 'appended_data'
  | 'embedded_file'
  | 'encoded_section'
  | 'unknown_part'
  | 'drawing'
  | 'script'
  | 'login'
  | 'redirect'
  | 'preview_only'
  | 'linked_file'
  | 'linked_page'
  | 'remote_picture'
  | 'link_not_opened';

export const unreadIssue = (cause: UnreadCause): MediaIssue => ({ error_code: `media_part_unread:${cause}` });

/**
 * A reader gives a cause for each cut, so a cut without one was made for size. The workflow that made it could not
 * add the issue, which would have taken the very room that was lacking.
 */
export function withCauseOfCut(result: MediaResult): MediaResult {
  const hasNoCause = result.status === 'completed' && result.truncated && !result.issues?.length;
  return hasNoCause ? { ...result, issues: [{ error_code: 'media_shortened' }] } : result;
}
