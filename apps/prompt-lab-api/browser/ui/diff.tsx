import { diffLines } from 'diff';
import { useMemo } from 'preact/hooks';
import { counted } from './format';
import { Phrase } from './text';
import { type Stretch, wordChanges } from './word-changes';

/** One text with its changed words marked: as it was, as it is, or both in one. */
export function WordDiff({ before, after, show }: Stretch & { show: 'before' | 'after' | 'both' }) {
  const stretches = useMemo(() => wordChanges(before, after), [before, after]);
  return (
    <bdi class="text">
      {stretches.map((stretch) =>
        stretch.before === stretch.after ? (
          <Phrase>{stretch.after}</Phrase>
        ) : (
          <>
            {show !== 'after' && stretch.before && (
              <del>
                <Phrase>{stretch.before}</Phrase>
              </del>
            )}
            {show !== 'before' && stretch.after && (
              <ins>
                <Phrase>{stretch.after}</Phrase>
              </ins>
            )}
          </>
        ),
      )}
    </bdi>
  );
}

/** The changed lines of a long text, with the rest folded away. */
export function LineDiff({ before, after }: Stretch) {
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
