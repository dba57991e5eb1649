import { hasStatus } from '@cis/temporal-connection';
import { type Client, isGrpcServiceError } from '@temporalio/client';
import { temporal } from '@temporalio/proto';
import { TENANT_ATTRIBUTE } from '@cis/workflows';

const { IndexedValueType } = temporal.api.enums.v1;

/** A query that names the attribute tells this on every kind of server, and needs no operator's rights. */
export function hasTenantAttribute({ workflowService, options: { namespace } }: Client): Promise<boolean> {
  const query = `${TENANT_ATTRIBUTE.name} = ''`;
  return workflowService.countWorkflowExecutions({ namespace, query }).then(
    () => true,
    () => false,
  );
}

export const ATTRIBUTE_MISSING = `The namespace lacks the search attribute ${TENANT_ATTRIBUTE.name}, so a search by tenant reads every run.`;

/** Gives a warning, and no failure, where it cannot be added: everything works without it, only more slowly. */
export async function provisionTenantAttribute(client: Client): Promise<string[]> {
  if (await hasTenantAttribute(client)) return [];
  try {
    await client.connection.operatorService.addSearchAttributes({
      namespace: client.options.namespace,
      searchAttributes: { [TENANT_ATTRIBUTE.name]: IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD },
    });
    return [];
  } catch (error) {
    if (!isGrpcServiceError(error)) throw error;
    return hasStatus(error, 'alreadyExists')
      ? []
      : [`${ATTRIBUTE_MISSING} Add it as a Keyword: on Temporal Cloud, in the console.`];
  }
}
