import { outage, permanentFailure, requestFault, transientFailure } from './definition';

const TOO_LARGE = { httpStatus: 413 };

export const SPLIT_ERRORS = {
  report_split_item_too_large: requestFault(
    'One message, with its chat, exceeds REPORT_PARTITION_TARGET_BYTES, and the request does not fit inline.',
    TOO_LARGE,
  ),
  report_split_too_many_partitions: requestFault(
    'The request needs more than REPORT_SPLIT_MAX_PARTITIONS partitions.',
    TOO_LARGE,
  ),
  report_split_total_size_exceeded: requestFault(
    'The request exceeds REPORT_SPLIT_MAX_TOTAL_BYTES.',
    TOO_LARGE,
  ),
  report_split_media_url_ttl_insufficient: requestFault(
    'A signed media URL expires before a split run has to end. No run was started: sign it for longer and resend.',
    { action: 'resend' },
  ),
  report_split_media_url_expiry_unverifiable: requestFault(
    'A signed media URL has no single expiry that CIS can read. No run was started: sign it in a known form and resend.',
    { action: 'resend' },
  ),
  report_split_preflight_timeout: outage('Planning and storing the partitions took more than 900 seconds.'),
  report_split_store_unavailable: transientFailure('The object store was away for every attempt of a step.'),
  report_split_artifact_invalid: permanentFailure(
    'An object of the run is missing, corrupt or behind an invalid reference.',
  ),
  report_split_artifact_expired: permanentFailure("The reference to one of the run's objects has expired."),
  report_split_version_mixed: permanentFailure("The run's objects mix v1 and v2 of the split format."),
  report_split_recomposition_mismatch: permanentFailure(
    'The partitions do not add up to the request. The qualifier names the check: `count`, `order`, `gap`, `overlap`, `range`, `digest` or `request`.',
  ),
} as const;
