import type { ExperimentRun, PromptVersion } from '@cis/prompt-lab-contract';
import { formatCost, formatCount, formatLatency } from '../ui/format';

export interface NumberedRun extends ExperimentRun {
  /** Counts the snapshot's runs from 1. */
  number: number;
  version: PromptVersion | undefined;
}

export interface Figure {
  name: string;
  of: (run: ExperimentRun) => number | undefined;
  format: (value: number) => string;
}

export const FIGURES: Figure[] = [
  { name: 'Latency', of: (run) => run.latency_ms, format: formatLatency },
  { name: 'Input tokens', of: (run) => run.usage?.prompt_tokens, format: formatCount },
  { name: 'Output tokens', of: (run) => run.usage?.completion_tokens, format: formatCount },
  // 0 stands for a provider that names no price.
  { name: 'Cost', of: ({ usage }) => (usage?.cost === 0 ? undefined : usage?.cost), format: formatCost },
];

export const shown = ({ format }: Figure, value: number | undefined) =>
  value === undefined ? '–' : format(value);

/** To the API a stopped run has failed, but nothing went wrong with it. */
export const stateOf = ({ status, error }: ExperimentRun) =>
  error?.code === 'prompt_lab_run_stopped' ? 'stopped' : status;

export function numbered(runs: readonly ExperimentRun[], versions: readonly PromptVersion[]): NumberedRun[] {
  const byId = new Map(versions.map((version) => [version.version_id, version]));
  return runs.map((run, index) => ({ ...run, number: index + 1, version: byId.get(run.version_id) }));
}

export function median(values: readonly (number | undefined)[]): number | undefined {
  const sorted = values.filter((value) => value !== undefined).sort((left, right) => left - right);
  const [low, high] = [sorted[Math.ceil(sorted.length / 2) - 1], sorted[Math.floor(sorted.length / 2)]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

/** Counts in how many of the runs each category was raised, the most frequent first. */
export function categoryCounts(runs: readonly ExperimentRun[]): [category: string, runs: number][] {
  const raised = runs.flatMap(({ output }) => [
    ...new Set(output?.notifications.map(({ category }) => category)),
  ]);
  return [...Map.groupBy(raised, (category) => category)]
    .map(([category, times]): [string, number] => [category, times.length])
    .sort(([, left], [, right]) => right - left);
}
