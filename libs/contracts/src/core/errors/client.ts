import { outage, permanentFailure, policyRejection, requestFault } from './definition';

/** The client package throws these. No service publishes them. */
export const CLIENT_ERRORS = {
  contract_not_offered: policyRejection('The capabilities manifest does not offer what the request needs.'),
  term_not_in_version: requestFault("The envelope's version has no place for a term that was asked for."),
  capabilities_invalid: permanentFailure('The manifest breaks its contract, or its digest is wrong.', {
    action: 'resend',
  }),
  topic_missing: permanentFailure('The topic does not exist, or this user may not see it.', {
    action: 'resend',
  }),
  record_too_large: requestFault('The record is larger than its topic takes. Send it by reference.', {
    action: 'resend',
  }),
  kafka_unavailable: outage('Kafka did not answer, or refused the client. The record may have been stored.'),
  api_unavailable: outage('The HTTP API did not answer, or something else answered in its place.'),
  flow_canceled: policyRejection('The request was cancelled, so its ids get no result.'),
  result_invalid: permanentFailure('The record is no result.', { action: 'resend' }),
  result_mismatch: permanentFailure('The result is not that of the request that it was checked against.', {
    action: 'resend',
  }),
  result_unexpected: permanentFailure("The consumer has no ticket for the result's ids.", { action: 'stop' }),
  invalid_cancellation: requestFault('The cancellation breaks a rule, so no worker would answer it.'),
  receipt_invalid: permanentFailure('The receipt is malformed, wrongly signed, or for another command.', {
    action: 'resend',
  }),
  waha_accounts_mixed: requestFault("WAHA's records belong to more than one WhatsApp account."),
  client_closed: permanentFailure('The client was closed. What it had sent stays sent.', {
    action: 'resend',
  }),
} as const;
