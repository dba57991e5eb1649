import type { InboundRecord } from '@cis/kafka';

const FIELD_NAME = Buffer.from('"tenant_id"');
const FIELD_VALUE = /^\s*:\s*"([^"]+)/;
const MAX_READ_BYTES = 256;

/**
 * Guesses a record's tenant without parsing it. The guess only orders a backlog, and grants nothing. A chat
 * cannot pose as the field, since its quotes are escaped.
 */
export function tenantHintOf({ value }: Pick<InboundRecord, 'value'>): string | undefined {
  const at = value?.indexOf(FIELD_NAME) ?? -1;
  if (!value || at < 0) return undefined;
  const from = at + FIELD_NAME.length;
  return FIELD_VALUE.exec(value.toString('latin1', from, from + MAX_READ_BYTES))?.[1];
}
