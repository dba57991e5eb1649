import { DAYS_SET, type EvalCase } from '@cis/evaluation';
import { workspacePath } from '@cis/stack';
import { buriedDays } from './buried-days';
import { loadCases, loadEntries, loadEverydayChats } from './load-cases';

export const SHIPPED_SETS = [DAYS_SET, 'buried', 'series', 'flows', 'pairs'] as const;
type ShippedSet = (typeof SHIPPED_SETS)[number];

export const isShippedSet = (name: string): name is ShippedSet => SHIPPED_SETS.some((set) => set === name);

const folderOf = (set: ShippedSet) => workspacePath(set === DAYS_SET ? 'libs/evaluation' : 'tools/eval', set);

/** The seed decides only which days `buried` is composed of. */
export async function loadShippedSet(set: ShippedSet, seed: number): Promise<EvalCase[]> {
  const cases =
    set === 'buried'
      ? buriedDays(await loadEntries(folderOf(DAYS_SET)), await loadEverydayChats(), seed)
      : await loadCases([folderOf(set)]);
  return cases.map((each) => ({ ...each, set }));
}
