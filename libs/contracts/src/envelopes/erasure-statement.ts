import { Field, OPTIONAL } from '../schema/field';

export const ERASURE_STATEMENT_V1 = 'wardian.erasure-statement.v1';

export class ErasedCounts {
  @Field.count('Run ids that were closed for good, those of requests that never ran included.')
  runs!: number;

  @Field.count("Temporal's histories, those of retries and partitions included.")
  histories!: number;

  @Field.count('Objects and object versions, stored dead letters included.')
  objects!: number;

  @Field.count("Prompt Lab's snapshots. Absent if no Prompt Lab was asked.", OPTIONAL)
  snapshots?: number;
}

export class ExpiringPlace {
  @Field.choice('What holds the data.', ['kafka_topic', 'store_prefix'])
  kind!: 'kafka_topic' | 'store_prefix';

  @Field.text('The topic or the prefix.')
  name!: string;

  @Field.timestamp(
    'When its own retention has removed all that is there now. Absent if it sets no date.',
    OPTIONAL,
  )
  expires_by?: string;
}

export class ErasureStatement {
  @Field.choice('The version of this contract.', [ERASURE_STATEMENT_V1])
  contract_version!: typeof ERASURE_STATEMENT_V1;

  @Field.id('The tenant.')
  tenant_id!: string;

  @Field.timestamp('When a last search found nothing of the tenant left to erase.')
  completed_at!: string;

  @Field.object('What this call erased. An earlier, interrupted one may have erased more.', ErasedCounts)
  erased!: ErasedCounts;

  @Field.objects('Where data of the tenant may remain that CIS cannot single out.', ExpiringPlace)
  expiring!: ExpiringPlace[];

  @Field.texts('What stays, or lies beyond this statement.')
  not_covered!: string[];

  @Field.id('A key of FLOW_CANCELLATION_KEYS.')
  key_id!: string;

  @Field.digest('HMAC-SHA256 over the canonical JSON of all other fields.')
  signature!: string;
}
