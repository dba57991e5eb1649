import { CisError, MODE_HEADER } from '@cis/contracts/core';
import type { InboundRecord } from '@cis/kafka';
import { headerValue } from './header-value';

const PREVIEW_MODE = 'preview-only';

const modeOf = (record: InboundRecord) => headerValue(record, MODE_HEADER);

export const isPreview = (record: InboundRecord): boolean => modeOf(record) === PREVIEW_MODE;

/** A mistyped preview must not run as a live flow. */
export function assertKnownMode(record: InboundRecord): void {
  if (['', PREVIEW_MODE].includes(modeOf(record))) return;
  throw new CisError('invalid_flow_run', {
    details: [{ path: MODE_HEADER, rule: `must be ${PREVIEW_MODE}, or empty` }],
  });
}
