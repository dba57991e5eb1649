import type { ModelUsage } from '../results/model-trace';
import { sumUsage } from './usage';

export interface UsageOfModel extends ModelUsage {
  model: string;
}

/** Says what a piece of work spent, and what kind of report it wrote. It holds only names, codes and numbers. */
export interface RunTally {
  usage: UsageOfModel[];
  /** This names what wrote the report. */
  model?: string;
  notices?: string[];
}

/** Gives one entry for each model. */
export function mergeUsage(...lists: UsageOfModel[][]): UsageOfModel[] {
  const all = lists.flat();
  return [...new Set(all.map(({ model }) => model))].map((model) => ({
    model,
    ...sumUsage(all.filter((usage) => usage.model === model)),
  }));
}
