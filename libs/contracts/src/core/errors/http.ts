import { outage, policyRejection, requestFault } from './definition';

export const HTTP_ERRORS = {
  invalid_request: requestFault('A header or a query parameter breaks a rule.'),
  unauthorized: policyRejection('The bearer token is missing or unknown.', { httpStatus: 401 }),
  tenant_forbidden: policyRejection('The token belongs to another tenant.'),
  not_found: policyRejection('There is no such route, run or snapshot.', { httpStatus: 404 }),
  service_quiesced: outage('A rollout is under way, and no new run starts until it ends.'),
} as const;
