import { admitRequest } from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';
import { prepareReport } from '@cis/reports';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { dayOf } from './system/day';

const FEATURES = { monitored_age_band: false, conversation_memory_mode: 'off' } as const;

export const twentyMessages = (flow: Flow) => ({ ...dayOf(20), flow, recipe: undefined });

export function promptTokensOf(flow: Flow): number {
  const { prompt } = prepareReport(admitRequest(twentyMessages(flow)), [], FEATURES, {
    maskIdentifiers: true,
  });
  return prompt ? countTokens(prompt.system) + countTokens(prompt.user) : NaN;
}
