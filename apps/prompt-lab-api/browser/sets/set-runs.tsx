import { DAILY_FLOW } from '@cis/contracts/core';
import type { PromptVersion, SetBatch, SetDetails, SetScorecard } from '@cis/prompt-lab-contract';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { call, setPath } from '../api/client';
import { SETS, setProgressQuery } from '../api/queries';
import { refresh } from '../api/session';
import { useStop } from '../runs/orders';
import { builtInIds, MAX_VERSIONS, VersionChoice } from '../runs/version-choice';
import { hrefOf, type Params, replaceWith } from '../shell/route';
import { Button, Select } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { FLOW_OPTIONS } from '../ui/flows';
import { counted, formatCount } from '../ui/format';
import { versionName, versionOption } from '../ui/names';
import { Failure, Loaded, Warning } from '../ui/states';
import { Text } from '../ui/text';
import { Scorecard } from './scorecard';
import { SetOrder } from './set-order';

/** While runs go on, the scorecard is worked out again this often. */
const RESCORE_MS = 5000;
const NONE = 'none';

interface Props {
  set: SetDetails;
  /** `versions` lists the chosen ones. The others are compared with its first. */
  params: Params;
  versions: PromptVersion[];
}

function Progress({ setId, batch, versions }: { setId: string; batch: SetBatch; versions: PromptVersion[] }) {
  const { batch_id, version_ids, runs, ended } = batch;
  const stop = useStop(setPath(setId), () => refresh(setProgressQuery(setId)));
  const names = version_ids.map((id) => versionName(versions.find(({ version_id }) => version_id === id)));
  return (
    <div class="stack tight">
      <div class="row">
        <span class="grow" role="status">
          <strong>
            {formatCount(ended)} of {counted(runs, 'run')} done
          </strong>{' '}
          <Text>{`· ${names.join(', ')}`}</Text>
        </span>
        <Button busy={stop.isPending} onClick={() => stop.mutate([{ batch_id, unfinished: runs - ended }])}>
          Stop runs
        </Button>
      </div>
      <progress aria-label="Runs" value={ended} max={runs} />
      <small>You can leave this page: the runs go on without it.</small>
      <Failure title="The runs were not stopped" error={stop.error} />
    </div>
  );
}

export function SetRuns({ set, params, versions }: Props) {
  const setId = set.set_id;
  const flow = FLOW_OPTIONS.find(([known]) => known === params.flow)?.[0] ?? DAILY_FLOW;
  const asked = params.versions === NONE ? [] : (params.versions?.split(',') ?? builtInIds(versions, flow));
  const chosen = [...new Set(asked)].flatMap(
    (id) => versions.find(({ version_id }) => version_id === id) ?? [],
  );
  const ids = chosen.map(({ version_id }) => version_id);
  const choose = (next: string[]) =>
    replaceWith(hrefOf('sets', setId, { ...params, versions: next.join() || NONE }));
  const isValid = ids.length > 0 && ids.length <= MAX_VERSIONS;
  const [ordering, setOrdering] = useState(false);

  const progress = useQuery(setProgressQuery(setId));
  const batches = progress.data ?? [];
  const card = useQuery({
    // A quick order may begin and end between two polls, so closing the dialog counts as a change too.
    queryKey: [...SETS.queryKey, setId, 'scorecard', ids, batches.map(({ batch_id }) => batch_id), ordering],
    queryFn: () => call<SetScorecard>(`${setPath(setId)}/scorecard?version_ids=${ids.join()}`),
    enabled: isValid,
    placeholderData: keepPreviousData,
    refetchInterval: batches.length > 0 && RESCORE_MS,
    gcTime: 0,
  });

  return (
    <>
      {chosen.length < new Set(asked).size && (
        <Warning>The link names a version that is not listed here.</Warning>
      )}
      <div class="card stack run-form">
        <VersionChoice
          legend="Versions to score"
          versions={versions}
          flow={flow}
          chosenIds={ids}
          onChange={choose}
        />
        <div class="row parameters">
          <Select
            label="Report"
            value={flow}
            options={FLOW_OPTIONS}
            onChange={(next) => replaceWith(hrefOf('sets', setId, { flow: next }))}
          />
          {ids.length > 1 && (
            <Select
              label="Compare with"
              value={ids[0] ?? ''}
              options={chosen.map(versionOption)}
              onChange={(first) => choose([...new Set([first, ...ids])])}
            />
          )}
          <Button look="primary" unavailable={!isValid} onClick={() => setOrdering(true)}>
            Estimate and run…
          </Button>
          {ids.length < 2 && <p class="muted">Choose two or more to see which is better.</p>}
        </div>
        <Loaded query={progress} what="the runs">
          {() =>
            batches.map((batch) => (
              <Progress key={batch.batch_id} setId={setId} batch={batch} versions={versions} />
            ))
          }
        </Loaded>
      </div>
      {isValid && (
        <Loaded query={card} what="the scorecard">
          {(loaded) => <Scorecard set={set} versions={versions} card={loaded} />}
        </Loaded>
      )}
      {ordering && (
        <Dialog wide title={`Run over ${counted(set.size, 'day')}`} onClose={() => setOrdering(false)}>
          {(close) => <SetOrder setId={setId} versions={chosen} close={close} />}
        </Dialog>
      )}
    </>
  );
}
