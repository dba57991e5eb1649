import type { SetDetails } from '@cis/prompt-lab-contract';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { codeOf, send, setPath } from '../api/client';
import { setQuery, SETS, versionsQuery } from '../api/queries';
import { queryClient } from '../api/session';
import { hrefOf, type Params, replaceWith } from '../shell/route';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { counted } from '../ui/format';
import { PageTitle } from '../ui/page-title';
import { ask } from '../ui/question';
import { Empty, Failure, Loaded } from '../ui/states';
import { AddDays } from './add-days';
import { SetDays } from './set-days';
import { SetRuns } from './set-runs';

async function deleteSet({ set_id, name }: SetDetails): Promise<void> {
  const text =
    'Its unfinished runs are stopped, whoever started them. Its days keep their labels and their runs.';
  if (!(await ask({ title: `Delete the set “${name}”?`, text, action: 'Delete it' }))) return;
  await send(setPath(set_id), { method: 'DELETE' });
  replaceWith(hrefOf('sets'));
  queryClient.removeQueries(SETS);
}

function SetView({ set, params }: { set: SetDetails; params: Params }) {
  const versions = useQuery(versionsQuery);
  const [adding, setAdding] = useState(false);
  const remove = useMutation({ mutationFn: deleteSet });
  const showsDays = params.tab === 'days';
  const count = (holds: (kind: string | undefined) => boolean) =>
    set.days.filter(({ kind }) => holds(kind)).length;
  const facts = [
    counted(set.size, 'day'),
    `${count((kind) => kind === 'concern')} with concerns`,
    `${count((kind) => kind?.endsWith('harmless') ?? false)} harmless`,
    `${count((kind) => kind === undefined)} without labels`,
  ];
  return (
    <>
      <div class="snapshot-head">
        <div class="row spread">
          <div class="stack tight grow">
            <PageTitle>{set.name}</PageTitle>
            <p class="muted">{facts.join(' · ')}</p>
          </div>
          <div class="row">
            <Button look={set.size === 0 ? 'primary' : undefined} onClick={() => setAdding(true)}>
              Add days…
            </Button>
            <Button busy={remove.isPending} onClick={() => remove.mutate(set)}>
              Delete…
            </Button>
          </div>
        </div>
        <nav class="tabs" aria-label="Views">
          <a
            href={hrefOf('sets', set.set_id, { ...params, tab: undefined })}
            aria-current={!showsDays && 'page'}
          >
            Scorecard
          </a>
          <a href={hrefOf('sets', set.set_id, { ...params, tab: 'days' })} aria-current={showsDays && 'page'}>
            Days
          </a>
        </nav>
      </div>
      <div class="view stack">
        <Failure title="The set was not deleted" error={remove.error} />
        {set.size === 0 ? (
          <Empty title="This set has no days yet">
            <p>Add your own snapshots, the days that ship with CIS, or both.</p>
          </Empty>
        ) : showsDays ? (
          <SetDays set={set} />
        ) : (
          <Loaded query={versions} what="the versions">
            {(all) => <SetRuns set={set} params={params} versions={all} />}
          </Loaded>
        )}
      </div>
      {adding && (
        <Dialog wide title="Add days" onClose={() => setAdding(false)}>
          {(close) => <AddDays set={set} close={close} />}
        </Dialog>
      )}
    </>
  );
}

export function SetPage({ setId, params }: { setId: string; params: Params }) {
  const query = useQuery(setQuery(setId));
  if (codeOf(query.error) === 'not_found') {
    return (
      <div class="empty">
        <PageTitle>There is no such set</PageTitle>
        <p>It was deleted, or it belongs to another tenant.</p>
        <a class="button" href={hrefOf('sets')}>
          See the sets
        </a>
      </div>
    );
  }
  return (
    <Loaded query={query} what="the set">
      {(set) => <SetView set={set} params={params} />}
    </Loaded>
  );
}
