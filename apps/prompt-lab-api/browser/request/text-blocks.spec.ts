import * as fc from 'fast-check';
import { blocksOf } from './text-blocks';

describe('blocksOf', () => {
  it('starts a block at each line, chat and row', () => {
    expect(blocksOf('a\n\n[{"chat":{},"messages":[["1 A","x"],["2 A","y"]]}]')).toEqual([
      'a\n',
      '\n',
      '[',
      '{"chat":{},"messages":[',
      '["1 A","x"],',
      '["2 A","y"]]}]',
    ]);
  });

  it('loses nothing, and cuts no character in two', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('\n', '\r', '["1', '😂'.repeat(2500)),
    );
    await fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const blocks = blocksOf(pieces.join(''));
        expect(blocks.join('')).toBe(pieces.join(''));
        expect(blocks.filter((block) => !block.isWellFormed() || block.length > 4100)).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});
