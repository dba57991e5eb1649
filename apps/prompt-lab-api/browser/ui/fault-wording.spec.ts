import { ERROR_AREAS } from '@cis/contracts/core';
import { wordingOf } from './fault-wording';

describe('wordingOf', () => {
  it('has a sentence for every code, and none that explains the code itself', () => {
    const codes = Object.values(ERROR_AREAS).flatMap((area) => Object.keys(area));
    expect(codes).toContain('provider_400');
    expect(
      codes.filter((code) => !/^(?![^]*(?:the colon|`)).+\.$/.test(wordingOf({ code }).happened)),
    ).toEqual([]);
  });

  it("gives a provider's status, and what to try", () => {
    expect(wordingOf({ code: 'provider_400:422' })).toMatchObject({
      happened: 'The provider rejected the request, with status 422.',
      advice: expect.stringContaining('Check that') as string,
    });
  });

  it('names fields as the page does', () => {
    const details = ['prompt_text', 'labels.expect.1.evidence'].map((path) => ({ path, rule: 'must do' }));
    expect(wordingOf({ code: 'prompt_lab_input_invalid', details }).faults).toEqual([
      'The prompt must do',
      'Concern 2 must do',
    ]);
  });
});
