import { type Figure, FIGURES, type NumberedRun, shown } from '../runs/run-figures';
import { FLOW_NAMES } from '../ui/flows';
import { formatCount } from '../ui/format';
import { Text } from '../ui/text';

const percent = new Intl.NumberFormat('en-US', { style: 'percent', signDisplay: 'exceptZero' });

function changeOf(figure: Figure, run: NumberedRun, baseline: NumberedRun | undefined): string | undefined {
  const [now, before] = [figure.of(run), baseline && figure.of(baseline)];
  return now !== undefined && before ? percent.format(now / before - 1) : undefined;
}

/** Shows what a run took, and by how much that differs from a baseline. */
export function RunSummary({ run, baseline }: { run: NumberedRun; baseline: NumberedRun | undefined }) {
  const { version, model, usage } = run;
  const facts = [
    version && FLOW_NAMES[version.flow],
    model ?? 'No model was called',
    version?.temperature !== undefined && `temperature ${version.temperature}`,
    version && `at most ${formatCount(version.max_output_tokens)} tokens`,
    usage && usage.calls > 1 && 'needed a correction',
    run.notice,
  ];
  return (
    <>
      <dl class="figures">
        {FIGURES.map((figure) => (
          <div class="stat">
            <dt>{figure.name}</dt>
            <dd>
              <strong>{shown(figure, figure.of(run))}</strong> <span>{changeOf(figure, run, baseline)}</span>
            </dd>
          </div>
        ))}
      </dl>
      <small>
        <Text>{facts.filter(Boolean).join(' · ')}</Text>
      </small>
    </>
  );
}
