import type { Snapshot, SnapshotProgress } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import type { FunctionComponent } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ApiError } from '../api/client';
import { progressQuery, snapshotsQuery } from '../api/queries';
import { queryClient } from '../api/session';
import { CompareView } from '../compare/compare-view';
import { ConversationsView } from '../conversations/conversations-view';
import { PromptsView } from '../prompts/prompts-view';
import { RequestView } from '../request/request-view';
import { RunsView } from '../runs/runs-view';
import { hrefOf, NEW_SNAPSHOT_HREF, type Params, type View, VIEWS } from '../shell/route';
import { StatusBadge } from '../ui/badge';
import { counted, formatCost, formatMoment, inWords } from '../ui/format';
import { PageTitle } from '../ui/page-title';
import { FaultText, Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { MediaProgress } from './media-progress';
import { SnapshotActions } from './snapshot-actions';
import type { ViewProps } from './view-props';

const VIEW_COMPONENTS: Record<View, FunctionComponent<ViewProps>> = {
  conversations: ConversationsView,
  request: RequestView,
  prompts: PromptsView,
  runs: RunsView,
  compare: CompareView,
};

function Facts({ snapshot }: { snapshot: Snapshot }) {
  const { tenant_id, counts, media_usage, created_at, version } = snapshot;
  const facts = [
    counted(counts.conversations, 'chat'),
    counted(counts.messages, 'message'),
    counted(counts.media_items, 'media item') +
      (media_usage?.cost ? ` for ${formatCost(media_usage.cost)}` : ''),
    formatMoment(created_at),
    ...(version > 1 ? [`preparation ${version}`] : []),
  ];
  return (
    <p class="muted">
      <Text>{tenant_id}</Text> · {facts.join(' · ')}
    </p>
  );
}

function Failed({ snapshot: { error = '', error_detail = '' } }: { snapshot: Snapshot }) {
  return (
    <div class="view">
      <div class="notice bad" role="alert">
        <strong>The preparation failed</strong>
        <FaultText fault={{ code: error, detail: error_detail }} />
        <p>
          To try again, submit the envelope as a <a href={NEW_SNAPSHOT_HREF}>new snapshot</a>.
        </p>
      </div>
    </div>
  );
}

function Tabs({ snapshotId, view }: { snapshotId: string; view: View }) {
  const tabs = useRef<HTMLElement>(null);
  // A link inside a view goes away with that view, and would leave the focus nowhere.
  useEffect(() => {
    if (document.activeElement === document.body)
      tabs.current?.querySelector<HTMLElement>('[aria-current=page]')?.focus();
  }, [view]);
  return (
    <nav ref={tabs} class="tabs" aria-label="Views">
      {VIEWS.map((name) => (
        <a key={name} href={hrefOf(snapshotId, name)} aria-current={name === view && 'page'}>
          {inWords(name)}
        </a>
      ))}
    </nav>
  );
}

function Snapshotted({ snapshot, media, view, params }: SnapshotProgress & { view: View; params: Params }) {
  const { snapshot_id, request_id, status, issues = [] } = snapshot;
  const usable = status === 'ready' || status === 'degraded';
  const CurrentView = VIEW_COMPONENTS[view];
  useEffect(() => void queryClient.invalidateQueries({ queryKey: snapshotsQuery.queryKey }), [status]);
  return (
    <>
      <div class="snapshot-head">
        <div class="row spread">
          <div class="stack tight grow">
            <div class="row">
              <PageTitle>{request_id}</PageTitle>
              <span role="status">
                <StatusBadge status={status} />
              </span>
            </div>
            <Facts snapshot={snapshot} />
            {issues.length > 0 && (
              <p class="issues">
                Media not read in full:{' '}
                {issues.map(({ error_code, count }) => `${error_code} (${count})`).join(', ')}
              </p>
            )}
          </div>
          <SnapshotActions snapshot={snapshot} usable={usable} />
        </div>
        {usable && <Tabs snapshotId={snapshot_id} view={view} />}
      </div>
      {status === 'pending' && <MediaProgress items={media} total={snapshot.counts.media_items} />}
      {status === 'failed' && <Failed snapshot={snapshot} />}
      {usable && <CurrentView snapshot={snapshot} params={params} />}
    </>
  );
}

export function SnapshotPage({ snapshotId, ...place }: { snapshotId: string; view: View; params: Params }) {
  const progress = useQuery(progressQuery(snapshotId));
  if (progress.error instanceof ApiError && progress.error.fault.code === 'not_found') {
    return (
      <div class="empty">
        <PageTitle>There is no such snapshot</PageTitle>
        <p>It was purged, or it belongs to another tenant.</p>
        <a class="button" href={NEW_SNAPSHOT_HREF}>
          Prepare one
        </a>
      </div>
    );
  }
  return (
    <Loaded query={progress} what="the snapshot">
      {(loaded) => <Snapshotted {...loaded} {...place} />}
    </Loaded>
  );
}
