import { DAILY_FLOW, TRIAGE_FLOW } from '@cis/contracts/core';
import { promptTokensOf } from './triage-prompt';

it("keeps a triage's prompt for 20 messages to at most half the Daily's", () => {
  expect(promptTokensOf(TRIAGE_FLOW) / promptTokensOf(DAILY_FLOW)).toBeLessThanOrEqual(0.5);
});
