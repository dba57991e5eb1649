import * as fc from 'fast-check';
import { wordChanges } from './word-changes';

describe('wordChanges', () => {
  it('keeps a rewritten phrase together', () => {
    expect(wordChanges('Talk this week, calmly.', 'Talk right now, calmly.')).toEqual([
      { before: 'Talk ', after: 'Talk ' },
      { before: 'this week', after: 'right now' },
      { before: ', calmly.', after: ', calmly.' },
    ]);
  });

  it('gives each side back whole', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'día', ' ', '\n', '.', '😂') });
    await fc.assert(
      fc.property(text, text, (before, after) => {
        const stretches = wordChanges(before, after);
        expect(stretches.map((stretch) => stretch.before).join('')).toBe(before);
        expect(stretches.map((stretch) => stretch.after).join('')).toBe(after);
      }),
      { seed: 1 },
    );
  });
});
