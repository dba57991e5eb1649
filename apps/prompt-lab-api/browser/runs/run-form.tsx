import type { ExperimentRun, PromptVersion, RunOrder } from '@cis/prompt-lab-contract';
import { useState } from 'preact/hooks';
import { snapshotPath } from '../api/client';
import { isUnfinished, runsQuery } from '../api/queries';
import { refresh } from '../api/session';
import type { ViewProps } from '../snapshot/view-props';
import { Button, Field, Form, Select } from '../ui/controls';
import { FLOW_OPTIONS } from '../ui/flows';
import { counted } from '../ui/format';
import { Failure } from '../ui/states';
import { useStart, useStop } from './orders';
import { builtInIds, MAX_VERSIONS, VersionChoice } from './version-choice';

const MAX_REPEATS = 10;

interface Props extends ViewProps {
  versions: PromptVersion[];
  runs: ExperimentRun[];
  onStarted: () => void;
}

export function RunForm({
  snapshot: { snapshot_id, source_flow },
  params,
  versions,
  runs,
  onStarted,
}: Props) {
  const suggested = versions.find(({ version_id }) => version_id === params.version);
  const [choice, setChoice] = useState(() => {
    const flow = suggested?.flow ?? source_flow;
    // A new version is offered with its baseline, unless that has been paid for already.
    const baseline = builtInIds(versions, flow).filter(
      (id) => !suggested || !runs.some((run) => run.version_id === id && run.output),
    );
    return {
      flow,
      ids: [...new Set([...baseline, ...(suggested ? [suggested.version_id] : [])])],
      repeats: '1',
    };
  });
  const path = snapshotPath(snapshot_id);
  const reload = () => refresh(runsQuery(snapshot_id));
  const [start, stop] = [useStart(path, reload), useStop(path, reload)];

  function choose(change: Partial<typeof choice>) {
    if (start.isError) start.reset();
    setChoice({ ...choice, ...change });
  }

  const order: RunOrder = { version_ids: choice.ids, repeats: Number(choice.repeats) };
  const isBounded = Number.isInteger(order.repeats) && order.repeats >= 1 && order.repeats <= MAX_REPEATS;
  const unfinished = runs.filter(isUnfinished);
  // A run over a set is stopped with its set.
  const batches = [
    ...Map.groupBy(
      unfinished.filter(({ set_id }) => !set_id),
      ({ batch_id = '' }) => batch_id,
    ),
  ].map(([batch_id, own]) => ({ batch_id, unfinished: own.length }));

  return (
    <Form class="card stack run-form" onSubmit={() => start.mutate(order, { onSuccess: onStarted })}>
      <VersionChoice
        legend="Versions to run"
        versions={versions}
        flow={choice.flow}
        chosenIds={choice.ids}
        onChange={(ids) => choose({ ids })}
      />
      <div class="row parameters">
        <Select
          label="Report"
          value={choice.flow}
          options={FLOW_OPTIONS}
          onChange={(flow) => choose({ flow, ids: builtInIds(versions, flow) })}
        />
        <Field label="Repeats">
          {(labelled) => (
            <input
              {...labelled}
              type="number"
              min={1}
              max={MAX_REPEATS}
              required
              value={choice.repeats}
              onInput={({ currentTarget }) => choose({ repeats: currentTarget.value })}
            />
          )}
        </Field>
        <Button
          submit
          look="primary"
          unavailable={choice.ids.length === 0 || choice.ids.length > MAX_VERSIONS}
          busy={start.isPending}
        >
          Start {isBounded ? counted(choice.ids.length * order.repeats, 'run') : 'runs'}
        </Button>
        <Button unavailable={batches.length === 0} busy={stop.isPending} onClick={() => stop.mutate(batches)}>
          Stop runs
        </Button>
        <p class="muted" role="status">
          {!isBounded
            ? `Repeats go from 1 to ${MAX_REPEATS}.`
            : unfinished.length > 0
              ? `${counted(unfinished.length, 'run')} to go`
              : 'Each run pays for one report, and for no media.'}
        </p>
      </div>
      <Failure title="The runs were not started" error={start.error} />
      <Failure title="The runs were not stopped" error={stop.error} />
    </Form>
  );
}
