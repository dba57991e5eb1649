import type { InboundRecord } from '@cis/kafka';

/** Producers type these by hand, so neither case nor padding counts. An absent header is empty. */
export function headerValue({ headers }: Pick<InboundRecord, 'headers'>, name: string): string {
  const [, value = ''] = Object.entries(headers).find(([each]) => each.toLowerCase() === name) ?? [];
  return value.trim().toLowerCase();
}
