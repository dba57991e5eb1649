export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((left, right) => left - right);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? NaN;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median of several runs, after one that warms the compiler up. */
export async function medianMs(work: () => unknown, runs = 7): Promise<number> {
  await work();
  const samples: number[] = [];
  for (let run = 0; run < runs; run++) samples.push(await elapsedMs(work));
  return percentile(samples, 0.5);
}
