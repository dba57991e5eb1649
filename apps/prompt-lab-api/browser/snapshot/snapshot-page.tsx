import type { Snapshot, SnapshotProgress } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import type { FunctionComponent } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { codeOf } from '../api/client';
import { progressQuery, snapshotsQuery } from '../api/queries';
import { refresh } from '../api/session';
import { CompareView } from '../compare/compare-view';
import { ConversationsView } from '../conversations/conversations-view';
import { LabelsView } from '../labels/labels-view';
import { PromptsView } from '../prompts/prompts-view';
import { RequestView } from '../request/request-view';
import { RunsView } from '../runs/runs-view';
import { hrefOf, NEW_SNAPSHOT_HREF, type Params, resumeHref } from '../shell/route';
import { StatusBadge } from '../ui/badge';
import { counted, formatCost, formatMoment, inWords } from '../ui/format';
import { snapshotName } from '../ui/names';
import { PageTitle } from '../ui/page-title';
import { Alert, FaultText, Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { MediaProgress, MediaView } from './media-view';
import { SnapshotActions } from './snapshot-actions';
import type { ViewProps } from './view-props';

const VIEWS = new Map<string, FunctionComponent<ViewProps>>([
  ['conversations', ConversationsView],
  ['media', MediaView],
  ['labels', LabelsView],
  ['request', RequestView],
  ['prompts', PromptsView],
  ['runs', RunsView],
  ['compare', CompareView],
]);

interface Place {
  view: string;
  params: Params;
}

function Facts({ snapshot }: { snapshot: Snapshot }) {
  const { tenant_id, request_id, shipped, counts, media_usage, created_at, expires_at, version } = snapshot;
  const facts = [
    counted(counts.conversations, 'chat'),
    counted(counts.messages, 'message'),
    counted(counts.media_items, 'media item') +
      (media_usage?.cost ? ` for ${formatCost(media_usage.cost)}` : ''),
    !shipped && `submitted ${formatMoment(created_at)}`,
    version > 1 && `preparation ${version}`,
    expires_at && `will be purged ${formatMoment(expires_at)}`,
  ];
  return (
    <p class="muted">
      {shipped ? (
        'A shipped day'
      ) : (
        <>
          <Text>{tenant_id}</Text> · <Text>{request_id}</Text>
        </>
      )}{' '}
      · {facts.filter(Boolean).join(' · ')}
    </p>
  );
}

function Failed({ snapshot: { error = '' } }: { snapshot: Snapshot }) {
  return (
    <div class="view">
      <Alert title="The preparation failed">
        <FaultText fault={{ code: error }} />
        <p>
          To try again, submit the day as a <a href={NEW_SNAPSHOT_HREF}>new snapshot</a>.
        </p>
      </Alert>
    </div>
  );
}

function Tabs({ snapshotId, view }: { snapshotId: string; view: string }) {
  const tabs = useRef<HTMLElement>(null);
  // A link inside a view goes away with that view, and would leave the focus nowhere.
  useEffect(() => {
    if (document.activeElement === document.body)
      tabs.current?.querySelector<HTMLElement>('[aria-current=page]')?.focus({ preventScroll: true });
  }, [view]);
  return (
    <nav ref={tabs} class="tabs" aria-label="Views">
      {[...VIEWS.keys()].map((name) => (
        <a key={name} href={resumeHref(snapshotId, name)} aria-current={name === view && 'page'}>
          {inWords(name)}
        </a>
      ))}
    </nav>
  );
}

function Snapshotted({ snapshot, media, view, params }: SnapshotProgress & Place) {
  const { snapshot_id, status } = snapshot;
  const usable = status === 'ready' || status === 'degraded';
  const unread = media?.filter((item) => item.status === 'failed' || item.status === 'partial').length ?? 0;
  // What stayed unread comes first, since every other view lacks it.
  const shown = VIEWS.has(view) ? view : status === 'degraded' ? 'media' : 'conversations';
  const CurrentView = VIEWS.get(shown) ?? ConversationsView;
  useEffect(() => void refresh(snapshotsQuery), [status]);
  return (
    <>
      <div class="snapshot-head">
        <div class="row spread">
          <div class="stack tight grow">
            <div class="row">
              <PageTitle>{snapshotName(snapshot)}</PageTitle>
              <span role="status">
                <StatusBadge status={status} />
              </span>
            </div>
            <Facts snapshot={snapshot} />
            {usable && unread > 0 && (
              <p class="issues">
                {counted(unread, 'media item')} could not be read in full.{' '}
                <a href={hrefOf(snapshot_id, 'media')}>See which, and why</a>
              </p>
            )}
          </div>
          <SnapshotActions snapshot={snapshot} usable={usable} />
        </div>
        {usable && <Tabs snapshotId={snapshot_id} view={shown} />}
      </div>
      {status === 'pending' && <MediaProgress snapshot={snapshot} media={media} />}
      {status === 'failed' && <Failed snapshot={snapshot} />}
      {usable && <CurrentView snapshot={snapshot} params={params} />}
    </>
  );
}

export function SnapshotPage({ snapshotId, ...place }: Place & { snapshotId: string }) {
  const progress = useQuery(progressQuery(snapshotId));
  if (codeOf(progress.error) === 'not_found') {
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
