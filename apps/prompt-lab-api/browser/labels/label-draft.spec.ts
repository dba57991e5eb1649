import { labelsSchema } from '@cis/evaluation';
import { shippedDays } from '@cis/evaluation/shipped-days';
import { CATEGORY_OPTIONS, labelsOf, NEW_CONCERN, verdictOf } from './label-draft';

const saved = shippedDays().flatMap(({ labels }) => labels ?? []);

describe('labelsOf', () => {
  it('keeps all of the labels that the page does not edit', () => {
    const known = saved.filter(({ kind }) => kind !== 'unclear');
    const again = known.map((labels) =>
      labelsOf({ revision: 1, verdict: verdictOf(labels.kind), concerns: labels.expect }, labels),
    );
    expect(again).toEqual(known.map((labels) => ({ ...labels, labelled_by: 'a user of Prompt Lab' })));
  });

  it('gives labels that the server takes, whatever a shipped day is changed to', () => {
    const drafts = CATEGORY_OPTIONS.flatMap(([category]) =>
      (['harmless', 'concern'] as const).map((verdict) => ({
        revision: 1,
        verdict,
        concerns: [{ ...NEW_CONCERN, category }],
      })),
    );
    const changed = saved.flatMap((labels) => drafts.map((draft) => labelsOf(draft, labels)));
    expect(changed.filter((labels) => !labelsSchema.safeParse(labels).success)).toEqual([]);
  });
});
