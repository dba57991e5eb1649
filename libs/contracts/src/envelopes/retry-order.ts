import { Field } from '../schema/field';

export const FLOW_RETRIES_V1 = 'content-intelligence.flow-retries.v1';

/** `cis runs retry` puts this on a flow-run topic. It names no sender, so a broker that does not know it answers nobody. */
export class RetryOrder {
  @Field.choice('The version of this contract.', [FLOW_RETRIES_V1])
  contract_version!: typeof FLOW_RETRIES_V1;

  @Field.machineKey('The run.')
  run_id!: string;

  @Field.machineKey("Temporal's id of the execution to repeat, which only those who can read Temporal know.")
  execution_id!: string;
}
