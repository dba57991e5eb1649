import { outage, permanentFailure, requestFault } from './definition';

export const ARTIFACT_ERRORS = {
  invalid_flow_run_artifact: requestFault(
    'The payload reference, or the object behind it, is invalid, missing or over a size limit.',
  ),
  artifact_ref_expired: requestFault('The reference has expired. Sign it again and resend.', {
    action: 'resend',
  }),
  artifact_store_unavailable: outage("The object store did not answer, or refused CIS's own credentials."),
  artifact_too_large: permanentFailure(
    'An object that CIS has to store exceeds FLOW_ARTIFACT_MAX_BYTES or FLOW_ARTIFACT_MAX_DECODED_BYTES.',
  ),
} as const;
