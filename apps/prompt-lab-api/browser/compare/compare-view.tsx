import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { isUnfinished, labelsQuery } from '../api/queries';
import { LabelsLine } from '../labels/labels-line';
import { sideOf, VersionDiff } from '../prompts/version-diff';
import { type NumberedRun, stateOf } from '../runs/run-figures';
import { WithRuns } from '../runs/with-runs';
import { hrefOf, replaceWith, resumeHref, usePinned } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { StatusBadge } from '../ui/badge';
import { Check, Select } from '../ui/controls';
import { FLOW_NAMES } from '../ui/flows';
import { plainText } from '../ui/hidden-characters';
import { versionName } from '../ui/names';
import { Empty, FaultText, Warning } from '../ui/states';
import { GuardianPageButton } from './guardian-page';
import { Reports } from './reports';
import { RunSummary } from './run-summary';
import { type Layout, PairRow } from './side-by-side';

/**
 * Picks the latest run of another version of the same flow, preferring the built-in one, or else a repeat of
 * this version.
 */
function baselineFor(run: NumberedRun, runs: NumberedRun[]): NumberedRun | undefined {
  const others = runs.filter((other) => other !== run && other.version?.flow === run.version?.flow);
  const rivals = others.filter(({ version_id }) => version_id !== run.version_id);
  return (
    rivals.findLast(({ version }) => version?.built_in) ??
    rivals.at(-1) ??
    others.at(-1) ??
    runs.findLast((other) => other !== run)
  );
}

function optionOf({ run_id, number, version }: NumberedRun) {
  return [
    run_id,
    [`Run ${number}`, plainText(versionName(version)), version && FLOW_NAMES[version.flow]]
      .filter(Boolean)
      .join(' · '),
  ] as const;
}

function VersionChanges({
  a: { version: before },
  b: { version: after },
}: {
  a: NumberedRun;
  b: NumberedRun;
}) {
  if (!before || !after) return <span class="grow" />;
  if (before === after)
    return (
      <p class="muted grow">Both ran the same version, so any difference is the model’s own variation.</p>
    );
  return (
    <details class="grow">
      <summary>How the versions differ</summary>
      <VersionDiff before={sideOf(before)} after={sideOf(after)} />
    </details>
  );
}

/** `a` and `b` name the runs, and `set` the scorecard from which the reader came. */
function Comparison({ snapshot: { snapshot_id }, params, runs }: ViewProps & { runs: NumberedRun[] }) {
  const [marksChanges, setMarksChanges] = useState(true);
  const labels = useQuery(labelsQuery(snapshot_id)).data?.labels;
  const completed = runs.filter(({ output }) => output);
  const named = (id: string | undefined) => runs.find(({ run_id }) => run_id === id);
  const isUnknown = [params.a, params.b].some((id) => id !== undefined && !named(id));
  const latest = completed.at(-1);
  const b = named(params.b) ?? latest;
  const a = named(params.a) ?? (b && baselineFor(b, completed));
  const hrefFor = (change?: object) =>
    hrefOf(snapshot_id, 'compare', { a: a?.run_id, b: b?.run_id, set: params.set, ...change });
  usePinned(isUnknown ? undefined : hrefFor());
  const unknown = isUnknown && (
    <Warning>
      The link names a run that this day does not have.{b && ' Another is shown in its place.'}
    </Warning>
  );

  if (!b) {
    return (
      <>
        {unknown}
        <Empty title={runs.some(isUnfinished) ? 'Waiting for the first report' : 'Nothing to compare yet'}>
          <p>Reports appear here side by side once their runs have completed.</p>
          <a class="button" href={hrefOf(snapshot_id, 'runs')}>
            Go to the runs
          </a>
        </Empty>
      </>
    );
  }
  const layout: Layout = { sides: a ? ['a', 'b'] : ['b'], marksChanges };
  const options = runs.filter((run) => run.output !== undefined || run === a || run === b).map(optionOf);
  const [flowA, flowB] = [a?.version?.flow, b.version?.flow];
  const newer = latest && latest.number > Math.max(a?.number ?? 0, b.number) ? latest : undefined;

  return (
    <>
      {unknown}
      {(params.set ?? labels ?? newer) && (
        <div class="row">
          {params.set && (
            <a class="button" href={resumeHref('sets', params.set)}>
              Back to the scorecard
            </a>
          )}
          <span class="grow">{labels && <LabelsLine snapshotId={snapshot_id} labels={labels} />}</span>
          {newer && (
            <a href={hrefFor({ a: undefined, b: newer.run_id })}>Compare the newest, run {newer.number}</a>
          )}
        </div>
      )}
      {flowA && flowB && flowA !== flowB && (
        <Warning>
          A wrote the {FLOW_NAMES[flowA]} and B the {FLOW_NAMES[flowB]}. They have other tasks and other
          parts, so their differences say little about the prompts.
        </Warning>
      )}
      <section class="stack tight" aria-label="Compared runs">
        <PairRow layout={layout} pair={{ a, b }}>
          {(run, side) => (
            <div class="stack tight run-choice">
              <Select
                label={side.toUpperCase()}
                value={run.run_id}
                options={options}
                onChange={(id) => replaceWith(hrefFor({ [side]: id }))}
              />
              {run.output ? (
                <>
                  <RunSummary run={run} baseline={side === 'b' ? a : undefined} />
                  <GuardianPageButton key={run.run_id} snapshotId={snapshot_id} runId={run.run_id} />
                </>
              ) : (
                <div>
                  <StatusBadge status={stateOf(run)} />
                  {run.error && <FaultText fault={run.error} />}
                </div>
              )}
            </div>
          )}
        </PairRow>
        {a && (
          <div class="row compare-options">
            <VersionChanges a={a} b={b} />
            <Check checked={marksChanges} onChange={setMarksChanges}>
              Mark changed words
            </Check>
          </div>
        )}
      </section>
      <Reports snapshotId={snapshot_id} setId={params.set} runs={{ a, b }} layout={layout} />
    </>
  );
}

export function CompareView(props: ViewProps) {
  return (
    <WithRuns snapshotId={props.snapshot.snapshot_id}>
      {(runs) => <Comparison {...props} runs={runs} />}
    </WithRuns>
  );
}
