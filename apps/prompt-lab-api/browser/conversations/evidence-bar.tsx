import { useLayoutEffect, useRef } from 'preact/hooks';
import type { CitedFinding } from '../compare/alignment';
import { hrefOf, type Params, replaceWith } from '../shell/route';
import { StatusBadge } from '../ui/badge';
import { Button } from '../ui/controls';
import { Text } from '../ui/text';

interface Props {
  snapshotId: string;
  finding: CitedFinding;
  params: Params;
}

/** Steps through the messages that a notification, a contact or a trend cites. */
export function EvidenceBar({ snapshotId, finding: { title, name, severity, evidence }, params }: Props) {
  const bar = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    bar.current?.focus();
    bar.current?.scrollIntoView();
  }, []);
  const index = evidence.findIndex(
    ({ chat_id, message_id }) => chat_id === params.chat && message_id === params.at,
  );

  function step(by: 1 | -1) {
    const next = evidence.at(index < 0 ? 0 : (index + by) % evidence.length);
    if (next)
      replaceWith(
        hrefOf(snapshotId, 'conversations', { ...params, chat: next.chat_id, at: next.message_id }),
      );
  }

  return (
    <section ref={bar} class="notice warning row evidence-bar" aria-label="Evidence" tabIndex={-1}>
      {severity && <StatusBadge status={severity} />}
      <strong class="grow">
        <Text>{title ?? name ?? ''}</Text>
      </strong>
      <span role="status">{index >= 0 && `Evidence ${index + 1} of ${evidence.length}`}</span>
      <Button onClick={() => step(-1)}>Previous</Button>
      <Button onClick={() => step(1)}>Next</Button>
      <a class="button" href={hrefOf(snapshotId, 'compare', { a: params.a, b: params.b, set: params.set })}>
        Back to the comparison
      </a>
    </section>
  );
}
