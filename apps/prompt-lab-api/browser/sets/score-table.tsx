import type { ScoreCell, ScoreTable as Table } from '@cis/prompt-lab-contract';
import { Badge } from '../ui/badge';
import { formatCount } from '../ui/format';
import { Text } from '../ui/text';

const VERDICTS = {
  better: ['good', 'Better'],
  worse: ['bad', 'Worse'],
  unclear: ['neutral', 'Could be chance'],
} as const;

function Cell({
  cell: { value, text, interval, count, of, difference },
  isSame,
}: {
  cell: ScoreCell;
  isSame: boolean;
}) {
  if (value === undefined) return <span class="muted">Nothing to count</span>;
  return (
    <>
      <p>
        <strong>{text}</strong>{' '}
        <small>
          ({interval}) {formatCount(count)} {text.endsWith('%') ? 'of' : 'in'} {formatCount(of)}
        </small>
      </p>
      {difference && !isSame && (
        <p>
          <Badge tone={VERDICTS[difference.verdict][0]}>{VERDICTS[difference.verdict][1]}</Badge>{' '}
          {difference.change}{' '}
          <small>
            ({difference.interval}) p&nbsp;{difference.p}
          </small>
        </p>
      )}
    </>
  );
}

/** Sets the versions side by side. Each figure has its interval, and each later version its change from the first. */
export function ScoreTable({ table: { title, rows }, names }: { table: Table; names: string[] }) {
  return (
    <div class="card scrolls" role="region" aria-label={title} tabIndex={0}>
      <table class="table scores">
        <thead>
          <tr>
            <th scope="col">{title}</th>
            {names.map((name) => (
              <th scope="col">
                <Text>{name}</Text>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, better, cells }) => (
            <tr>
              <th scope="row">
                {label} <small>{better} is better</small>
              </th>
              {cells.map((cell, index) => (
                <td>
                  <small class="column-name">
                    <Text>{names[index] ?? ''}</Text>
                  </small>
                  <Cell cell={cell} isSame={cell.value === cells[0]?.value} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
