import { permanentFailure } from './definition';

export const MEDIA_ERRORS = {
  media_url_missing: permanentFailure('The media message has no URL to read.'),
} as const;
