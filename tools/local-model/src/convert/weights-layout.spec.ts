import { interleaveHeadHalves, quantizeQ8, widenBfloat16 } from './weights-layout';

describe('the layout of weights', () => {
  it('widens bfloat16 without loss', () => {
    expect([...widenBfloat16(Buffer.from('803f20c0', 'hex'))]).toEqual([1, -2.5]);
  });

  it('pairs the halves of each head', () => {
    expect(interleaveHeadHalves(Buffer.from('aabbccddAABBCCDD'), 8, 4).toString()).toBe('aaccbbddAACCBBDD');
  });

  it('scales each block to its largest weight, and leaves an empty block at zero', () => {
    const weights = new Float32Array(64);
    weights.set([-63.5, 1, 0.3]);
    const float16Half = '0038';
    expect(quantizeQ8(weights).toString('hex')).toBe(`${float16Half}810201`.padEnd(2 * 68, '0'));
  });
});
