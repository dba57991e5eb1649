import type { ExperimentRun, PromptVersion, RunOrder } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { send, snapshotPath } from '../api/client';
import { isUnfinished, runsQuery } from '../api/queries';
import { queryClient } from '../api/session';
import type { ViewProps } from '../snapshot/view-props';
import { Button, Field, Form, Select } from '../ui/controls';
import { FLOW_OPTIONS } from '../ui/flows';
import { counted } from '../ui/format';
import { Failure } from '../ui/states';
import { Text } from '../ui/text';

interface Props extends ViewProps {
  versions: PromptVersion[];
  runs: ExperimentRun[];
}

export function RunForm({ snapshot: { snapshot_id, source_flow }, params, versions, runs }: Props) {
  const suggested = versions.find(({ version_id }) => version_id === params.version);
  const [flow, setFlow] = useState(suggested?.flow ?? source_flow);
  // A new version is offered with its baseline, unless that has been paid for already.
  const [ticks, setTicks] = useState<Partial<Record<string, boolean>>>(() => {
    const paidFor = suggested ? runs.filter(({ output }) => output) : [];
    return Object.fromEntries(paidFor.map(({ version_id }) => [version_id, version_id === params.version]));
  });
  const unfinished = runs.filter(isUnfinished).length;
  const [repeats, setRepeats] = useState('1');
  const offered = versions.filter((version) => version.flow === flow);
  const chosen = offered.filter(
    (version) => ticks[version.version_id] ?? (version.built_in || version === suggested),
  );

  const post = async (path: string, body?: RunOrder) => {
    await send(snapshotPath(snapshot_id) + path, { method: 'POST', body });
    await queryClient.invalidateQueries({ queryKey: runsQuery(snapshot_id).queryKey });
  };
  const order = { version_ids: chosen.map(({ version_id }) => version_id), repeats: Number(repeats) };
  const start = useMutation({ mutationFn: (body: RunOrder) => post('/runs', body) });
  const stop = useMutation({ mutationFn: () => post('/runs/stop') });

  return (
    <Form class="card stack run-form" onSubmit={() => start.mutate(order)}>
      <fieldset>
        <legend>Versions to run</legend>
        <div class="row">
          {offered.map((version) => (
            <label key={version.version_id} class="check chip">
              <input
                type="checkbox"
                checked={chosen.includes(version)}
                onChange={({ currentTarget }) =>
                  setTicks({ ...ticks, [version.version_id]: currentTarget.checked })
                }
              />
              <Text>{version.name}</Text>
            </label>
          ))}
        </div>
      </fieldset>
      <div class="row parameters">
        <Select label="Report" value={flow} options={FLOW_OPTIONS} onChange={setFlow} />
        <Field label="Repeats">
          {(labelled) => (
            <input
              {...labelled}
              type="number"
              min={1}
              max={10}
              required
              value={repeats}
              onInput={({ currentTarget }) => setRepeats(currentTarget.value)}
            />
          )}
        </Field>
        <Button submit look="primary" unavailable={chosen.length === 0} busy={start.isPending}>
          Start {counted(chosen.length * Number(repeats), 'run')}
        </Button>
        <Button unavailable={unfinished === 0} busy={stop.isPending} onClick={() => stop.mutate()}>
          Stop runs
        </Button>
        <p class="muted" role="status">
          {unfinished > 0
            ? `${counted(unfinished, 'run')} to go`
            : 'Each run pays for one report, and for no media.'}
        </p>
      </div>
      <Failure title="The runs were not started" error={start.error} />
      <Failure title="The runs were not stopped" error={stop.error} />
    </Form>
  );
}
