import type { Evidence, Notification } from '@cis/contracts';
import { Badge, StatusBadge } from '../ui/badge';
import { inWords } from '../ui/format';
import { Text } from '../ui/text';
import type { Pair } from './alignment';
import { type Layout, type Side, SideText } from './side-by-side';

interface Props {
  notification: Notification;
  pair: Pair<Notification>;
  side: Side;
  layout: Layout;
  nameOfChat: (alias: string) => string;
  hrefOfEvidence: (evidence: Evidence) => string;
}

const traitsOf = ({ category, child_role, confidence, concerns_home }: Notification) =>
  `${inWords(category)} · child is ${child_role} · ${confidence} confidence${concerns_home ? ' · concerns home' : ''}`;

export function NotificationCard({ notification, pair, side, layout, nameOfChat, hrefOfEvidence }: Props) {
  const { severity, evidence, evidence_status } = notification;
  const compared = (textOf: (one: Notification) => string) => (
    <SideText
      layout={layout}
      side={side}
      pair={{ a: pair.a && textOf(pair.a), b: pair.b && textOf(pair.b) }}
    />
  );
  const title = compared((one) => one.title);
  return (
    <article class="notification stack tight">
      <p class="row">
        <StatusBadge status={severity} />
        <small>{compared(traitsOf)}</small>
      </p>
      <h3>{evidence[0] ? <a href={hrefOfEvidence(evidence[0])}>{title}</a> : title}</h3>
      <p>{compared((one) => one.explanation)}</p>
      <dl>
        <dt>Action</dt>
        <dd>{compared((one) => one.suggested_action)}</dd>
        <dt>Opener</dt>
        <dd>{compared((one) => one.conversation_starter)}</dd>
        <dt>Evidence</dt>
        <dd class="row badges">
          {[...Map.groupBy(evidence, ({ chat_id }) => chat_id)].map(([alias, cited]) => (
            <>
              <Text>{nameOfChat(alias)}</Text>
              {cited.map((one) => (
                <a class="citation" href={hrefOfEvidence(one)}>
                  {alias}:{one.message_id}
                </a>
              ))}
            </>
          ))}
          {notification.prior_reports?.map(({ index }) => (
            <Badge>Prior report {index + 1}</Badge>
          ))}
          {evidence_status === 'unverified' && <Badge tone="warning">Unverified</Badge>}
        </dd>
      </dl>
    </article>
  );
}
