import { policyRejection, requestFault } from './definition';

export const ADMISSION_ERRORS = {
  invalid_json: requestFault('The bytes are empty, or are not JSON in UTF-8.'),
  json_too_deep: requestFault('The JSON is nested more than 64 levels deep.'),
  request_too_large: requestFault('The request is larger than FLOW_ARTIFACT_MAX_DECODED_BYTES.', {
    httpStatus: 413,
  }),
  unsupported_contract_version: requestFault('The contract version is unknown. It follows the colon.'),
  invalid_flow_run: requestFault('A field breaks a rule. The details give each path and rule.'),

  legacy_media_identity_ambiguous: requestFault(
    'Media messages in different chats share an id, and the request does not declare media identity v2.',
  ),
  duplicate_media_identity: requestFault('Two media messages have the same chat id and message id.'),
  media_identity_v2_invalid: requestFault(
    'The media identity version is unknown, or a media message or its chat has no usable id.',
  ),
  identity_certainty_invalid: requestFault('The identity snapshot breaks its contract.'),
  report_context_seal_invalid: requestFault(
    'The seal is malformed, or the sealed profile holds a field outside the allowlist.',
  ),
  report_context_seal_mismatch: requestFault('A digest in the seal differs from the context that was sent.'),
  report_context_seal_conflict: requestFault('A run with this id exists under another seal, or under none.', {
    httpStatus: 409,
  }),

  intent_fingerprint_invalid: requestFault('The intent fingerprint is wrong, or its key is unknown.'),
  intent_non_finite_number: requestFault('A number in the request is too large to be represented.'),
  intent_key_collision: requestFault('Two keys of one object are equal after Unicode NFC normalization.'),
  intent_key_unavailable: requestFault('The existing run was signed with a key that has been retired.', {
    httpStatus: 409,
  }),
  idempotency_intent_conflict: requestFault('A run with this id exists for another request.', {
    httpStatus: 409,
  }),

  privacy_request_missing: requestFault('The envelope has no privacy request.'),
  privacy_capabilities_stale: requestFault(
    'The privacy request was frozen against another capabilities digest.',
  ),
  privacy_policy_version_mismatch: requestFault('The privacy request names another policy version.'),
  privacy_input_not_masked: requestFault(
    'Protected handling was requested for input not attested as masked.',
  ),
  privacy_requirement_unsatisfied: policyRejection(
    'Protected handling was requested, and CIS captures model I/O.',
  ),
  privacy_assurance_degraded: policyRejection(
    'Protected handling was requested, and one of its conditions is off.',
  ),

  prompt_lab_disabled: policyRejection('A preview was requested, and Prompt Lab is switched off.'),
} as const;
