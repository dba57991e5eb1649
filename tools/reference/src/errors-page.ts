import { classifyFailure } from '@cis/contracts';
import { ERROR_AREAS, type ErrorDefinition } from '@cis/contracts/core';
import { GENERATED_NOTE, page, table } from './markdown';

const ACTIONS = { resend: 'resend', new_id: 'new id', stop: 'stop' };

function codesTable(codes: Record<string, ErrorDefinition>): string {
  return table(
    ['Code', 'Meaning', 'CIS retries', 'Sender', 'Safe failure', 'HTTP'],
    Object.entries(codes).map(([code, { meaning, kind, action, httpStatus }]) => [
      `\`${code}\``,
      meaning,
      kind === 'transient' ? 'yes' : 'no',
      ACTIONS[action],
      classifyFailure(code).reason_code,
      String(httpStatus),
    ]),
  );
}

export function errorsPage(): string {
  return page(
    '# Error codes',
    GENERATED_NOTE,
    'A code may be followed by a colon and one word that narrows it, as in `provider_5xx:502`.',
    [
      '- **CIS retries**: an activity gets its remaining attempts, or a Kafka record stays uncommitted.',
      '- **Sender**: `resend` the same id, send a corrected request under a `new id`, or `stop`. A failed result has ' +
        '`metadata.retryable: true` only for `resend`. A run that has failed keeps its failure, so its code always calls for a new id.',
      '- **HTTP**: the status when the code refuses a call. A run that failed is a 200 with `status: "failed"`.',
      '- A media code on one item degrades the report and does not fail it.',
    ].join('\n'),
    ...Object.entries(ERROR_AREAS).flatMap(([area, codes]) => [`## ${area}`, codesTable(codes)]),
  );
}
