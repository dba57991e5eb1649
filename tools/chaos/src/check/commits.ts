import type { Commit, LogPosition, RunRecord } from '../history';

const partitionOf = ({ topic, partition }: LogPosition) => `${topic}/${partition}`;
export const positionOf = (position: LogPosition): string => `${partitionOf(position)}@${position.offset}`;

/** Read here anew from the documented form, so that a fault in the broker's own codec cannot hide itself. */
function finishedRanges({ offset, metadata }: Commit): [start: number, end: number][] {
  const ranges: [number, number][] = [[0, offset]];
  // The notes on crashes and defects say nothing about what is finished.
  const stated = metadata.replace(/^cis2:[^;]*;/, '');
  if (stated === '') return ranges;
  const [version, base, runs] = stated.split(':');
  if (version !== 'cis1' || !runs) throw new Error(`Unknown commit metadata: ${metadata}`);
  let end = Number(base);
  for (const run of runs.split(',')) {
    const [unfinished = NaN, finished = NaN] = run.split('-').map((digits) => parseInt(digits, 36));
    end += unfinished + finished;
    ranges.push([end - finished, end]);
  }
  return ranges;
}

/** When each record was first committed, by offset or by metadata. A record that never was has no entry. */
export function firstCommitTimes(records: RunRecord[], commits: Commit[]): Map<RunRecord, number> {
  const times = new Map<RunRecord, number>();
  // Each list ends with its lowest offset, so a commit costs only the records that it can reach. A long run asks
  // this as it waits, in the process that also serves its proxies.
  const open = Map.groupBy(
    records.toSorted((a, b) => b.offset - a.offset),
    partitionOf,
  );
  for (const commit of commits.toSorted((a, b) => a.atMs - b.atMs)) {
    const ranges = finishedRanges(commit);
    const reach = Math.max(...ranges.map(([, end]) => end));
    const waiting = open.get(partitionOf(commit)) ?? [];
    for (const record of waiting.splice(waiting.findLastIndex(({ offset }) => offset >= reach) + 1)) {
      if (ranges.some(([start, end]) => start <= record.offset && record.offset < end))
        times.set(record, commit.atMs);
      else waiting.push(record);
    }
  }
  return times;
}
