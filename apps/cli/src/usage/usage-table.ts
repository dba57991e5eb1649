import { stringify } from 'csv-stringify/sync';
import { type ModelUsage, sumUsage, type UsageOfModel } from '@cis/contracts/core';
import { plain, table } from '../terminal';

export const DIMENSIONS = ['tenant', 'day', 'flow', 'model'] as const;
export type Dimension = (typeof DIMENSIONS)[number];
const FIGURES = ['calls', 'prompt_tokens', 'completion_tokens', 'cost'] as const;
/** A sum of floats shows noise beyond this, and no provider charges so finely. */
const COST_DECIMALS = 9;

export type UsageRow = Partial<Record<Dimension, string>> & ModelUsage;

const rounded = (usage: ModelUsage) => ({ ...usage, cost: Number(usage.cost.toFixed(COST_DECIMALS)) });

/** Adds usage up by the chosen dimensions, so that its memory grows with the rows and not with the runs. */
export class UsageTable {
  private readonly groups = new Map<string, { names: string[]; usage: ModelUsage }>();

  constructor(private readonly by: readonly Dimension[]) {}

  add(run: Record<Exclude<Dimension, 'model'>, string>, { model, ...usage }: UsageOfModel): void {
    const names = this.by.map((dimension) => ({ ...run, model })[dimension]);
    const key = JSON.stringify(names);
    this.groups.set(key, { names, usage: sumUsage([this.groups.get(key)?.usage, usage]) });
  }

  get rows(): UsageRow[] {
    return [...this.groups]
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([, { names, usage }]) => ({
        ...Object.fromEntries(this.by.map((dimension, index) => [dimension, names[index]])),
        ...rounded(usage),
      }));
  }

  get total(): ModelUsage {
    return rounded(sumUsage([...this.groups.values()].map(({ usage }) => usage)));
  }

  toText(): string {
    const figures = (usage: ModelUsage) =>
      FIGURES.map((name) => usage[name].toFixed(name === 'cost' ? 6 : 0));
    return table([
      [...this.by, ...FIGURES].map((name) => name.replace('_', ' ').toUpperCase()),
      ...this.rows.map((row) => [...this.by.map((name) => row[name] || '-'), ...figures(row)]),
      [...this.by.map((_, index) => (index === 0 ? 'Total' : '')), ...figures(this.total)],
    ]);
  }

  /**
   * A name that a spreadsheet would take for a formula gets a leading apostrophe. So does what follows a
   * semicolon, at which a spreadsheet in many locales begins a new cell even inside quotes.
   */
  toCsv(): string {
    const inert = (name = '') => plain(name).replace(/;(?=[\s"]*[-=+@＝＋－＠])/g, ";'");
    const rows = this.rows.map((row) => [
      ...this.by.map((name) => inert(row[name])),
      ...FIGURES.map((name) => row[name]),
    ]);
    return stringify([[...this.by, ...FIGURES], ...rows], { escape_formulas: true, quoted_string: true });
  }
}
