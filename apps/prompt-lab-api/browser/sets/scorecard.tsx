import type {
  PromptVersion,
  ScoredVersion,
  ScoreRow,
  SetDetails,
  SetScorecard,
} from '@cis/prompt-lab-contract';
import { hrefOf } from '../shell/route';
import { StatusBadge } from '../ui/badge';
import { counted } from '../ui/format';
import { snapshotName, versionName } from '../ui/names';
import { Empty, FaultText, Warning } from '../ui/states';
import { Text } from '../ui/text';
import { ScoreTable } from './score-table';

const LINKED_FAILURES = 5;

interface Props {
  set: SetDetails;
  versions: PromptVersion[];
  card: SetScorecard;
}

function dayName({ days }: SetDetails, snapshotId: string): string {
  const day = days.find(({ snapshot }) => snapshot.snapshot_id === snapshotId);
  return day ? snapshotName(day.snapshot) : 'A day';
}

function ChangedDays({
  set,
  scored,
  verdict,
}: {
  set: SetDetails;
  scored: ScoredVersion;
  verdict: 'better' | 'worse';
}) {
  const days = scored.changed_days.filter((day) => day.verdict === verdict);
  const title = `${verdict === 'better' ? 'Better' : 'Worse'} on ${counted(days.length, 'day')}`;
  return (
    <div class="card side stack tight">
      <h3 class={days.length > 0 ? verdict : undefined}>{title}</h3>
      {days.length > 0 && (
        <ul class="changed-days" aria-label={title}>
          {days.map(({ snapshot_id, reason, baseline_run_id: a, run_id: b }) => (
            <li key={snapshot_id} class="row spread">
              <a href={hrefOf(snapshot_id, 'compare', { a, b, set: set.set_id })}>
                <Text>{dayName(set, snapshot_id)}</Text>
              </a>
              <small>{reason}</small>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Failures({ set, name, scored }: { set: SetDetails; name: string; scored: ScoredVersion }) {
  return [...Map.groupBy(scored.failures, ({ code }) => code)].map(([code, days]) => (
    <div class="notice bad">
      <strong>
        <Text>{name}</Text> gave no report on {counted(days.length, 'day')}
      </strong>
      <FaultText fault={{ code }} />
      <p class="row">
        {days.slice(0, LINKED_FAILURES).map(({ snapshot_id }) => (
          <a href={hrefOf(snapshot_id, 'runs')}>
            <Text>{dayName(set, snapshot_id)}</Text>
          </a>
        ))}
        {days.length > LINKED_FAILURES && `and ${days.length - LINKED_FAILURES} more`}
      </p>
    </div>
  ));
}

/** Answers the question first: which measures differ by more than chance. */
function Conclusion({ rows, side }: { rows: ScoreRow[]; side: number }) {
  const lines = (['worse', 'better'] as const).flatMap((verdict) => {
    const labels = rows
      .filter(({ cells }) => cells[side]?.difference?.verdict === verdict)
      .map(({ label }) => label);
    return labels.length > 0 ? (
      <p>
        <StatusBadge status={verdict} /> {labels.join(' · ')}
      </p>
    ) : (
      []
    );
  });
  return lines.length > 0 ? (
    lines
  ) : (
    <p>No measure differs by more than chance could explain. More days would show a smaller difference.</p>
  );
}

export function Scorecard({ set, versions, card }: Props) {
  const named = ({ version_id }: ScoredVersion) =>
    versions.find((version) => version.version_id === version_id);
  const names = card.versions.map((scored) => versionName(named(scored)));
  const [overall, ...breakdowns] = card.tables;
  if (!overall) {
    return (
      <Empty title="Nothing to score yet">
        <p>A day is scored once each of the chosen versions has been run on it.</p>
      </Empty>
    );
  }
  return (
    <>
      {card.warnings.map((warning) => (
        <Warning>{warning}</Warning>
      ))}
      {card.versions.map((scored, index) => (
        <Failures set={set} name={names[index] ?? ''} scored={scored} />
      ))}
      {card.versions.slice(1).map((scored, index) => {
        const title = `${versionName(named(scored))} against ${names[0] ?? ''}`;
        return (
          <section key={scored.version_id} class="stack tight" aria-label={title}>
            <div class="row spread">
              <h2>
                <Text>{title}</Text>
              </h2>
              {!named(scored)?.built_in && (
                <a
                  href={hrefOf('prompts', '', {
                    version: scored.version_id,
                    against: card.versions[0]?.version_id,
                  })}
                >
                  See its changes, or download it
                </a>
              )}
            </div>
            <Conclusion rows={overall.rows} side={index + 1} />
            <div class="pair">
              <ChangedDays set={set} scored={scored} verdict="worse" />
              <ChangedDays set={set} scored={scored} verdict="better" />
            </div>
          </section>
        );
      })}
      <h2>Scores on {counted(card.scored_days, 'day')}, with 95% intervals</h2>
      <ScoreTable table={overall} names={names} />
      {breakdowns.map((table) => (
        <details key={table.title} class="breakdown">
          <summary>{table.title}</summary>
          <ScoreTable table={table} names={names} />
        </details>
      ))}
      <div class="stack tight">
        {card.versions.map(({ spending }, index) => (
          <small>
            <strong>
              <Text>{names[index] ?? ''}</Text>:
            </strong>{' '}
            {spending}
          </small>
        ))}
        {card.methods.map((method) => (
          <small>
            <Text>{method}</Text>
          </small>
        ))}
      </div>
    </>
  );
}
