import { admitRequest, checkEnvelope } from '@cis/contracts';
import { exampleDayEnvelope, minimalEnvelope } from './examples';

describe('the examples', () => {
  it.each([
    ['minimal envelope', minimalEnvelope(), 1],
    ['day', exampleDayEnvelope(), 222],
  ])('include a valid %s', (_, envelope, messageCount) => {
    const { payload } = admitRequest(checkEnvelope(envelope).payload);
    expect(payload.conversations?.flatMap(({ messages }) => messages)).toHaveLength(messageCount);
  });
});
