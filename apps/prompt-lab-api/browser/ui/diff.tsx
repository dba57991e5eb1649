import { diffLines, diffWordsWithSpace } from 'diff';
import { useMemo } from 'preact/hooks';
import { counted } from './format';
import { Text } from './text';

/** Two unrelated long texts take quadratic time. Past this they are shown as wholly changed. */
const DIFF_TIMEOUT_MS = 200;

interface Sides {
  before: string;
  after: string;
}

function wordChanges({ before, after }: Sides) {
  return (
    diffWordsWithSpace(before, after, { timeout: DIFF_TIMEOUT_MS }) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ]
  );
}

/** One text with its changed words marked: as it was, as it is, or both in one. */
export function WordDiff({ before, after, show }: Sides & { show: 'before' | 'after' | 'both' }) {
  const changes = useMemo(() => wordChanges({ before, after }), [before, after]);
  return (
    <>
      {changes.map(({ value, added, removed }) => {
        const text = <Text>{value}</Text>;
        if (added) return show !== 'before' && <ins>{text}</ins>;
        if (removed) return show !== 'after' && <del>{text}</del>;
        return text;
      })}
    </>
  );
}

/** The changed lines of a long text, with the rest folded away. */
export function LineDiff({ before, after }: Sides) {
  const blocks = useMemo(() => diffLines(before, after, { ignoreNewlineAtEof: true }), [before, after]);
  return (
    <div class="line-diff">
      {blocks.map(({ value, added, removed, count }, index) => {
        if (!added && !removed) return <p class="unchanged">{counted(count, 'unchanged line')}</p>;
        const [previous, next] = [blocks[index - 1], blocks[index + 1]];
        if (removed && next?.added) return null;
        const was = added ? (previous?.removed ? previous.value : '') : value;
        return (
          <p>
            <WordDiff before={was.trimEnd()} after={added ? value.trimEnd() : ''} show="both" />
          </p>
        );
      })}
    </div>
  );
}
