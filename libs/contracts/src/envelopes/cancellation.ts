import { Field, OPTIONAL } from '../schema/field';
import { MAX_ID_LENGTH, RequestAddress } from './flow-run-envelope';

export const FLOW_CANCELLATIONS_V1 = 'content-intelligence.flow-cancellations.v1';
export const FLOW_CANCELLATION_RECEIPTS_V1 = 'content-intelligence.flow-cancellation-receipts.v1';

const WORKFLOW_OUTCOMES = ['canceled', 'fenced', 'already_closed'] as const;
export type CancellationOutcome = (typeof WORKFLOW_OUTCOMES)[number];

class SignedCancellationMessage extends RequestAddress {
  @Field.id("CP's id for the command.", { maxLength: MAX_ID_LENGTH })
  command_id!: string;

  @Field.id('A key of FLOW_CANCELLATION_KEYS.')
  key_id!: string;

  @Field.digest('HMAC-SHA256 over the canonical JSON of all other fields.')
  signature!: string;
}

export class CancellationCommand extends SignedCancellationMessage {
  @Field.choice('The version of this contract.', [FLOW_CANCELLATIONS_V1])
  contract_version!: typeof FLOW_CANCELLATIONS_V1;

  @Field.id('If present, it must be the id derived from the tenant and the request.', OPTIONAL)
  run_id?: string | null;

  @Field.text('Why monitoring ended. CIS neither logs nor stores it.', OPTIONAL)
  reason_code?: string | null;

  @Field.timestamp('When CP issued it. A command never expires.')
  issued_at!: string;
}

export class CancellationReceipt extends SignedCancellationMessage {
  @Field.choice('The version of this contract.', [FLOW_CANCELLATION_RECEIPTS_V1])
  contract_version!: typeof FLOW_CANCELLATION_RECEIPTS_V1;

  @Field.id('The derived run id.')
  run_id!: string;

  @Field.choice('Whether the run was stopped, had not begun, or had ended.', WORKFLOW_OUTCOMES)
  workflow!: CancellationOutcome;

  @Field.choice("`complete` only when the run's five prefixes were seen to be empty.", [
    'complete',
    'partial',
  ])
  cleanup!: 'complete' | 'partial';

  @Field.count('The objects and object versions that were deleted.')
  deleted_objects!: number;

  @Field.timestamp('When the clean-up ended.')
  completed_at!: string;
}
