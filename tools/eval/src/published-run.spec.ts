import { scoreRun } from '@cis/evaluation';
import { workspacePath } from '@cis/stack';
import { readRun } from './run/run-file';

it('a run that an earlier release stored opens whole, and scores as it did', async () => {
  const scorecard = scoreRun(await readRun(workspacePath('tools/eval/results/smollm2-360m.jsonl')));
  const overall = {
    recall: { count: 2, of: 43 },
    precision: { count: 2, of: 31 },
    false_alarms: { count: 15, of: 29 },
  };
  expect(scorecard).toMatchObject({
    quality_figures: true,
    days: { unsettled: 0 },
    sets: [{ set: 'days', overall }],
  });
});
