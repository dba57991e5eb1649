import type { Finding, Notification } from '@cis/contracts';
import { useQuery } from '@tanstack/preact-query';
import { conversationsQuery } from '../api/queries';
import { chatName } from '../conversations/chat-list';
import type { NumberedRun } from '../runs/run-figures';
import { hrefOf } from '../shell/route';
import { Text } from '../ui/text';
import { findingsOf, type Pair, pairNotifications, pairPassages, type Passage, SECTIONS } from './alignment';
import { Citations, type Links } from './citations';
import { NotificationCard } from './notification-card';
import { type Layout, PairRow, type Side, SideText } from './side-by-side';

interface PassagesProps {
  title: string;
  pairs: Pair<Passage>[];
  layout: Layout;
  linksOf: (side: Side, finding: Finding) => Links;
  labelOf?: (key: string) => string;
}

function Passages({ title, pairs, layout, linksOf, labelOf = (key) => key }: PassagesProps) {
  if (pairs.length === 0) return null;
  return (
    <section class="stack tight" aria-label={title}>
      <h2>{title}</h2>
      {pairs.map((pair) => (
        <PairRow layout={layout} pair={pair}>
          {({ key, finding }, side) => (
            <>
              {key && (
                <h3>
                  <Text>{labelOf(key)}</Text>
                </h3>
              )}
              <p>
                <SideText layout={layout} side={side} pair={{ a: pair.a?.text, b: pair.b?.text }} />
              </p>
              {finding && (
                <p class="cited">
                  <Citations finding={finding} {...linksOf(side, finding)} />
                </p>
              )}
            </>
          )}
        </PairRow>
      ))}
    </section>
  );
}

function tally(pairs: Pair<Notification>[], { sides }: Layout): string {
  if (pairs.length === 0) return 'None';
  if (sides.length === 1) return String(pairs.length);
  const [onlyA, onlyB] = [pairs.filter(({ b }) => !b).length, pairs.filter(({ a }) => !a).length];
  return `${pairs.length - onlyA - onlyB} in both · ${onlyA} only in A · ${onlyB} only in B`;
}

export function Reports({
  snapshotId,
  setId,
  runs,
  layout,
}: {
  snapshotId: string;
  setId: string | undefined;
  runs: Pair<NumberedRun>;
  layout: Layout;
}) {
  const { data: conversations } = useQuery(conversationsQuery(snapshotId));
  const [a, b] = [runs.a?.output, runs.b?.output];
  const notifications = pairNotifications(a?.notifications ?? [], b?.notifications ?? []);
  const summaries = { a: a && { key: '', text: a.summary }, b: b && { key: '', text: b.summary } };

  function nameOfChat(alias: string): string {
    const conversation = conversations?.find((known) => known.alias === alias);
    return conversation ? chatName(conversation.chat) : alias;
  }

  function linksOf(side: Side, finding: Finding): Links {
    const { run_id: run, output } = runs[side] ?? {};
    const origin = {
      a: runs.a?.run_id,
      b: runs.b?.run_id,
      set: setId,
      run,
      finding: output && String(findingsOf(output).indexOf(finding)),
    };
    return {
      nameOfChat,
      hrefOfEvidence: ({ chat_id: chat, message_id: at }) =>
        hrefOf(snapshotId, 'conversations', { chat, at, ...origin }),
    };
  }

  return (
    <>
      <Passages title="Summary" pairs={(a ?? b) ? [summaries] : []} layout={layout} linksOf={linksOf} />
      <section class="stack tight" aria-label="Notifications">
        <div class="row">
          <h2>Notifications</h2>
          <span class="muted">{tally(notifications, layout)}</span>
        </div>
        {notifications.map((pair) => (
          <PairRow layout={layout} pair={pair}>
            {(notification, side) => (
              <NotificationCard
                {...{ notification, pair, side, layout }}
                links={linksOf(side, notification)}
              />
            )}
          </PairRow>
        ))}
      </section>
      {Object.entries(SECTIONS).map(([title, passagesOf]) => (
        <Passages
          key={title}
          title={title}
          pairs={pairPassages(a && passagesOf(a), b && passagesOf(b))}
          layout={layout}
          linksOf={linksOf}
          labelOf={title === 'Conversations' ? nameOfChat : undefined}
        />
      ))}
    </>
  );
}
