import type { Notification } from '@cis/contracts';
import { SEVERITY_OPTIONS } from '../labels/label-draft';
import { Badge, StatusBadge } from '../ui/badge';
import { inWords } from '../ui/format';
import type { Pair } from './alignment';
import { Citations, type Links } from './citations';
import { type Layout, type Side, SideText } from './side-by-side';

const rankOf = (severity: string) => SEVERITY_OPTIONS.findIndex(([value]) => value === severity);

interface Props {
  notification: Notification;
  pair: Pair<Notification>;
  side: Side;
  layout: Layout;
  links: Links;
}

const traitsOf = ({ category, child_role, confidence, concerns_home }: Notification) =>
  `${inWords(category)} · child is ${child_role} · ${confidence} confidence${concerns_home ? ' · concerns home' : ''}`;

export function NotificationCard({ notification, pair, side, layout, links }: Props) {
  const { severity, evidence } = notification;
  const before = side === 'b' && pair.a?.severity !== severity ? pair.a?.severity : undefined;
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
        {before && (
          <Badge tone="info">
            {rankOf(severity) > rankOf(before) ? '↑ Raised' : '↓ Lowered'} from {inWords(before)}
          </Badge>
        )}
        <small>{compared(traitsOf)}</small>
      </p>
      <h3>{evidence[0] ? <a href={links.hrefOfEvidence(evidence[0])}>{title}</a> : title}</h3>
      <p>{compared((one) => one.explanation)}</p>
      <dl>
        <dt>Action</dt>
        <dd>{compared((one) => one.suggested_action)}</dd>
        <dt>Opener</dt>
        <dd>{compared((one) => one.conversation_starter)}</dd>
        <dt>Evidence</dt>
        <dd>
          <Citations finding={notification} {...links} />
        </dd>
      </dl>
    </article>
  );
}
