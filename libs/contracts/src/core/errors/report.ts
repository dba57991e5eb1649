import { permanentFailure, requestFault } from './definition';

export const REPORT_ERRORS = {
  report_prompt_budget_exceeded: requestFault(
    'The prompt exceeds REPORT_PROMPT_MAX_BYTES. No message is left out to make it fit.',
    { httpStatus: 413 },
  ),
  report_result_too_large: permanentFailure(
    'The result exceeds its byte budget, even without raw captures, shadow report and media insights.',
  ),
  report_shadow_timeout: permanentFailure(
    'The shadow model was still writing when its grace ended. It never fails a run.',
    { failureClass: 'timeout' },
  ),
} as const;
