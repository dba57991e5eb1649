import { outage, requestFault } from './definition';

export const ARTIFACT_ERRORS = {
  invalid_flow_run_artifact: requestFault(
    'The payload reference, or the object behind it, is invalid or missing.',
  ),
  artifact_ref_expired: requestFault('The reference has expired. Sign it again and resend.', {
    action: 'resend',
  }),
  artifact_store_unavailable: outage('The object store did not answer.'),
} as const;
