import type { MediaAddress, MediaResult } from '@cis/contracts/core';

export const MEDIA_PROGRESS_QUERY = 'media_progress';

export interface ItemProgress extends Omit<MediaAddress, 'identity'> {
  status: 'waiting' | 'running' | 'completed' | 'partial' | 'failed';
  error_code?: string;
}

export function progressAt(
  { conversation_index, orden_chat, media_type }: MediaAddress,
  status: ItemProgress['status'],
  error_code?: string,
): ItemProgress {
  return { conversation_index, orden_chat, media_type, status, error_code };
}

export function progressOf(result: MediaResult): ItemProgress {
  if (result.status === 'activity_failed') return progressAt(result, 'failed', result.error_code);
  const issue = result.issues?.[0];
  return progressAt(result, issue || result.truncated ? 'partial' : 'completed', issue?.error_code);
}
