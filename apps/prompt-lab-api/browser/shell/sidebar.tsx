import type { Snapshot } from '@cis/prompt-lab-contract';
import { useInfiniteQuery } from '@tanstack/preact-query';
import { useEffect, useState } from 'preact/hooks';
import { snapshotsQuery } from '../api/queries';
import { lock } from '../api/session';
import { hasUnsavedDay } from '../envelope/entered-day';
import { drafts } from '../prompts/drafts';
import { Badge, StatusBadge } from '../ui/badge';
import { Button } from '../ui/controls';
import { forgetPage, useKept } from '../ui/kept';
import { snapshotDetail, snapshotName } from '../ui/names';
import { ask } from '../ui/question';
import { Loaded } from '../ui/states';
import { Text } from '../ui/text';
import { Brand } from './brand';
import { hrefOf, NEW_SNAPSHOT_HREF, resumeHref } from './route';

function SnapshotLink({ snapshot, current }: { snapshot: Snapshot; current: boolean }) {
  const { snapshot_id, status } = snapshot;
  return (
    <a class="entry" href={hrefOf(snapshot_id)} aria-current={current}>
      <span class="entry-title">
        <Text>{snapshotName(snapshot)}</Text>
      </span>
      <small>
        <Text>{snapshotDetail(snapshot)}</Text> {status !== 'ready' && <StatusBadge status={status} />}
      </small>
    </a>
  );
}

async function lockAndForget(): Promise<void> {
  const question = {
    title: 'Lock Prompt Lab?',
    text: 'What you entered under New snapshot is not prepared yet, and will be lost.',
    action: 'Lock',
  };
  if (hasUnsavedDay() && !(await ask(question))) return;
  forgetPage();
  lock();
}

export function Sidebar({ section }: { section: string }) {
  const list = useInfiniteQuery(snapshotsQuery);
  // Only a narrow window folds the list away.
  const [unfolded, setUnfolded] = useState(false);
  useEffect(() => setUnfolded(false), [section]);
  const hasDrafts = Object.keys(useKept(drafts)).length > 0;
  return (
    <header class="sidebar" data-unfolded={unfolded}>
      <Button class="skip" onClick={() => document.querySelector<HTMLElement>('main h1')?.focus()}>
        Skip to content
      </Button>
      <div class="row spread">
        <Brand />
        <Button class="unfold" expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          Menu
        </Button>
      </div>
      <a class="button" href={NEW_SNAPSHOT_HREF} aria-current={section === ''}>
        New snapshot
      </a>
      <nav class="sections" aria-label="Sections" onClick={() => setUnfolded(false)}>
        <a class="entry" href={resumeHref('prompts')} aria-current={section === 'prompts'}>
          <span class="entry-title">Prompt versions</span>
          {hasDrafts && <Badge tone="warning">Draft</Badge>}
        </a>
        <a class="entry" href={hrefOf('sets')} aria-current={section === 'sets'}>
          <span class="entry-title">Sets and scorecards</span>
        </a>
      </nav>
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
                    <SnapshotLink snapshot={snapshot} current={snapshot.snapshot_id === section} />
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
      <Button look="quiet" class="lock" onClick={() => void lockAndForget()}>
        Lock
      </Button>
    </header>
  );
}
