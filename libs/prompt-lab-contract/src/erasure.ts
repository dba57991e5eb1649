import { Closed, Field } from '@cis/contracts';
import { type Operation, PROMPT_LAB_API_PATH } from './operation';

const PATH = '/tenants/erase';
export const PROMPT_LAB_ERASE_TENANT_PATH = PROMPT_LAB_API_PATH + PATH;

@Closed()
export class TenantErasureOrder {
  @Field.id('The tenant whose data is erased.')
  tenant_id!: string;
}

export class TenantErasure {
  @Field.count('How many snapshots this call erased. A repeated call gives 0.')
  snapshots!: number;
}

export const ERASURE_OPERATIONS: Operation[] = [
  {
    method: 'post',
    path: PATH,
    operationId: 'eraseTenant',
    summary: "Stop a tenant's preparations and runs, and erase all that Prompt Lab holds of the tenant",
    body: TenantErasureOrder,
    answers: { 200: ['Nothing of the tenant is left.', TenantErasure] },
    problems: {
      403: 'The token acts for another tenant.',
      503: 'Something is left, or a dependency is away. Repeat the call.',
    },
  },
];
