import { countTokens as countWhole } from 'gpt-tokenizer/encoding/o200k_base';
import { countTokens } from './count-tokens';

describe('countTokens', () => {
  it("gives the tokenizer's own count for ordinary text of any length", () => {
    const text = '["1 18:05 A","¿Venís mañana? 😂"],'.repeat(500);
    expect(countTokens(text)).toBe(countWhole(text));
  });

  it('counts a special token as the text that it is', () => {
    expect(countTokens('<|endoftext|>')).toBeGreaterThan(1);
  });

  it.each(['ja', '!', '😂'])('stays within a few percent on an endless "%s"', (unit) => {
    const estimate = countWhole(unit.repeat(2000)) * 250;
    expect(countTokens(unit.repeat(500_000)) / estimate).toBeCloseTo(1, 1);
  });
});
