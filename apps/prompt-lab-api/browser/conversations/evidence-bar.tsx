import type { Notification } from '@cis/contracts';
import { useQuery } from '@tanstack/preact-query';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { runsQuery } from '../api/queries';
import { hrefOf, type Params } from '../shell/route';
import { StatusBadge } from '../ui/badge';
import { Button } from '../ui/controls';
import { Text } from '../ui/text';

export function useCitedNotification(snapshotId: string, { run, finding }: Params): Notification | undefined {
  const runs = useQuery({ ...runsQuery(snapshotId), enabled: run !== undefined });
  return runs.data?.find(({ run_id }) => run_id === run)?.output?.notifications[Number(finding)];
}

interface Props {
  snapshotId: string;
  notification: Notification;
  params: Params;
  onShow: (chat: string, at: string) => void;
}

/** Steps through the messages that a notification cites. */
export function EvidenceBar({
  snapshotId,
  notification: { title, severity, evidence },
  params,
  onShow,
}: Props) {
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
    if (next) onShow(next.chat_id, next.message_id);
  }

  return (
    <section ref={bar} class="notice warning row evidence-bar" aria-label="Evidence" tabIndex={-1}>
      <StatusBadge status={severity} />
      <strong class="grow">
        <Text>{title}</Text>
      </strong>
      <span role="status">{index >= 0 && `Evidence ${index + 1} of ${evidence.length}`}</span>
      <Button onClick={() => step(-1)}>Previous</Button>
      <Button onClick={() => step(1)}>Next</Button>
      <a class="button" href={hrefOf(snapshotId, 'compare', { a: params.a, b: params.b })}>
        Back to the comparison
      </a>
    </section>
  );
}
