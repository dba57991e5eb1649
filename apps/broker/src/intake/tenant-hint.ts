import type { InboundRecord } from '@cis/kafka';

const FIELD_NAME = Buffer.from('"tenant_id"');
const FIELD_VALUE = /^\s*:\s*"([^"]+)/;
const MAX_READ_BYTES = 256;
/** A chat's text can end in the field's name, but no colon follows it there. */
const MAX_MATCHES = 8;

/** Guesses a record's tenant without parsing it. The guess only orders a backlog, and grants nothing. */
export function tenantHintOf({ value }: Pick<InboundRecord, 'value'>): string | undefined {
  for (let from = 0, matches = 0; value && matches < MAX_MATCHES; matches++) {
    const at = value.indexOf(FIELD_NAME, from);
    if (at < 0) break;
    from = at + FIELD_NAME.length;
    const hint = FIELD_VALUE.exec(value.toString('latin1', from, from + MAX_READ_BYTES))?.[1];
    if (hint) return hint;
  }
  return undefined;
}
