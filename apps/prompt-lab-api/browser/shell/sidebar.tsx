import type { Snapshot } from '@cis/prompt-lab-contract';
import { useInfiniteQuery } from '@tanstack/preact-query';
import { useEffect, useState } from 'preact/hooks';
import { snapshotsQuery } from '../api/queries';
import { lock } from '../api/session';
import { StatusBadge } from '../ui/badge';
import { Button } from '../ui/controls';
import { counted, formatMoment } from '../ui/format';
import { Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { Brand } from './brand';
import { hrefOf, NEW_SNAPSHOT_HREF } from './route';

function SnapshotLink({ snapshot, current }: { snapshot: Snapshot; current: boolean }) {
  const { snapshot_id, request_id, status, counts, created_at, version } = snapshot;
  return (
    <a class="entry" href={hrefOf(snapshot_id)} aria-current={current}>
      <span class="entry-title">
        <Text>{request_id}</Text>
      </span>
      {status !== 'ready' && <StatusBadge status={status} />}
      <small>
        {counted(counts.messages, 'message')} · {formatMoment(created_at)}
        {version > 1 && ` · v${version}`}
      </small>
    </a>
  );
}

export function Sidebar({ currentId }: { currentId: string | undefined }) {
  const list = useInfiniteQuery(snapshotsQuery);
  // Only a narrow window folds the list away.
  const [unfolded, setUnfolded] = useState(false);
  useEffect(() => setUnfolded(false), [currentId]);
  return (
    <header class="sidebar" data-unfolded={unfolded}>
      <Button class="skip" onClick={() => document.querySelector<HTMLElement>('main h1')?.focus()}>
        Skip to content
      </Button>
      <div class="row spread">
        <Brand />
        <Button class="unfold" expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          Snapshots
        </Button>
      </div>
      <a class="button" href={NEW_SNAPSHOT_HREF} aria-current={currentId === undefined}>
        New snapshot
      </a>
      <nav aria-label="Snapshots">
        <p class="caption">Snapshots</p>
        <Loaded query={list} what="the snapshots">
          {({ pages }) => (
            <ul>
              {pages[0]?.total === 0 && <li class="muted none">None yet</li>}
              {pages
                .flatMap(({ snapshots }) => snapshots)
                .map((snapshot) => (
                  <li key={snapshot.snapshot_id}>
                    <SnapshotLink snapshot={snapshot} current={snapshot.snapshot_id === currentId} />
                  </li>
                ))}
            </ul>
          )}
        </Loaded>
        {list.hasNextPage && (
          <Button look="quiet" busy={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
            Show older
          </Button>
        )}
      </nav>
      <Button look="quiet" class="lock" onClick={lock}>
        Lock
      </Button>
    </header>
  );
}
