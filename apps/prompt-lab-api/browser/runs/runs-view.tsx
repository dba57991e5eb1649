import { useRef } from 'preact/hooks';
import { hrefOf } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { Badge, StatusBadge } from '../ui/badge';
import { FLOW_NAMES } from '../ui/flows';
import { formatMoment, inWords } from '../ui/format';
import { versionName } from '../ui/names';
import { Empty, FaultText } from '../ui/states';
import { Text } from '../ui/text';
import { categoryCounts, FIGURES, median, type NumberedRun, shown, stateOf } from './run-figures';
import { RunForm } from './run-form';
import { WithRuns } from './with-runs';

function Categories({ runs }: { runs: NumberedRun[] }) {
  const counts = categoryCounts(runs);
  return (
    <div class="row badges">
      {runs.length > 0 && counts.length === 0 && <span class="muted">None</span>}
      {counts.map(([category, times]) => (
        <Badge tone={times < runs.length ? 'warning' : 'neutral'}>
          {inWords(category)}
          {runs.length > 1 && ` ${times}/${runs.length}`}
        </Badge>
      ))}
    </div>
  );
}

function RunRow({ snapshotId, run }: { snapshotId: string; run: NumberedRun }) {
  const name = `Run ${run.number}`;
  return (
    <tr>
      <th scope="row">
        {run.output ? <a href={hrefOf(snapshotId, 'compare', { b: run.run_id })}>{name}</a> : name}{' '}
        <small>
          {formatMoment(run.created_at)}
          {run.set_id && ' · in a set'}
        </small>
      </th>
      <td>
        <StatusBadge status={stateOf(run)} />
      </td>
      {run.error ? (
        <td class="whole" colSpan={FIGURES.length + 1}>
          {stateOf(run) === 'failed' && <FaultText fault={run.error} />}
        </td>
      ) : (
        <>
          <td class="whole">{run.output && <Categories runs={[run]} />}</td>
          {FIGURES.map((figure) => (
            <td class="figure" data-label={figure.name}>
              {shown(figure, figure.of(run))}
            </td>
          ))}
        </>
      )}
    </tr>
  );
}

function VersionRows({ snapshotId, runs }: { snapshotId: string; runs: NumberedRun[] }) {
  const completed = runs.filter(({ output }) => output);
  const [first] = runs;
  return (
    <tbody>
      <tr class="group">
        <th scope="rowgroup">
          {first && <Text>{versionName(first.version)}</Text>}
          <small>
            {first?.version &&
              `${FLOW_NAMES[first.version.flow]} · ${completed[0]?.notice ?? first.version.model}`}
          </small>
        </th>
        <td>
          {completed.length} of {runs.length} completed
        </td>
        <td class="whole">
          <Categories runs={completed} />
        </td>
        {FIGURES.map((figure) => (
          <td class="figure" data-label={figure.name}>
            {shown(figure, median(completed.map(figure.of)))}
          </td>
        ))}
      </tr>
      {runs.map((run) => (
        <RunRow key={run.run_id} snapshotId={snapshotId} run={run} />
      ))}
    </tbody>
  );
}

function RunTable({ snapshotId, runs }: { snapshotId: string; runs: NumberedRun[] }) {
  return (
    <div class="card scrolls" role="region" aria-label="Runs" tabIndex={0}>
      <table class="table runs">
        <caption>
          The newest come first. A version’s row gives the median of its runs, and how often each category was
          raised.
        </caption>
        <thead>
          <tr>
            <th scope="col">Version and run</th>
            <th scope="col">Status</th>
            <th scope="col">Notifications</th>
            {FIGURES.map(({ name }) => (
              <th scope="col" class="figure">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        {[...Map.groupBy(runs.toReversed(), ({ version_id }) => version_id)].map(([versionId, ofVersion]) => (
          <VersionRows key={versionId} snapshotId={snapshotId} runs={ofVersion} />
        ))}
      </table>
    </div>
  );
}

export function RunsView(props: ViewProps) {
  const snapshotId = props.snapshot.snapshot_id;
  const results = useRef<HTMLDivElement>(null);
  const showNewest = () =>
    requestAnimationFrame(() =>
      results.current?.querySelector('tbody tr:nth-child(2)')?.scrollIntoView({ block: 'nearest' }),
    );
  return (
    <WithRuns snapshotId={snapshotId}>
      {(runs, versions) => (
        <>
          <RunForm {...props} versions={versions} runs={runs} onStarted={showNewest} />
          {runs.length > 0 ? (
            <div ref={results}>
              <RunTable snapshotId={snapshotId} runs={runs} />
            </div>
          ) : (
            <Empty title="No runs yet">
              <p>Run the built-in prompt for a baseline. Repeats show how much a model varies by itself.</p>
            </Empty>
          )}
        </>
      )}
    </WithRuns>
  );
}
