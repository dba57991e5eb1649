import {
  CONTRACT_VERSIONS,
  type Conversation,
  type FlowRunEnvelope,
  type FlowRunRequest,
} from '@cis/contracts';
import { DAILY_FLOW } from '@cis/contracts/core';
import type { ExampleSummary } from '@cis/prompt-lab-contract';
import { busyDay, dayWithMedia, shortDay } from './days';
import { CHILD, WINDOW } from './transcript';

interface Example extends ExampleSummary {
  conversations: () => Conversation[];
}

export const EXAMPLES: Example[] = [
  {
    example_id: 'short-day',
    title: 'A short day',
    description: 'Three chats, text only. Someone from a game offers a gift and asks for secrecy.',
    conversations: shortDay,
  },
  {
    example_id: 'day-with-media',
    title: 'A day with media',
    description:
      'The evidence is in a voice note and a picture, which carry earlier analyses. One video has no URL, so the snapshot is degraded.',
    conversations: dayWithMedia,
  },
  {
    example_id: 'busy-day',
    title: '20,000 messages',
    description: 'The short day among forty groups of generated small talk.',
    conversations: busyDay,
  },
];

export function envelopeOf(
  { example_id, conversations }: Example,
  tenant = 'example-tenant',
): FlowRunEnvelope {
  const payload: FlowRunRequest = {
    flow: DAILY_FLOW,
    recipe: `${DAILY_FLOW}-all-media`,
    settings: { output_language: 'en', timezone: 'UTC' },
    payload: {
      monitored: { id: 'example-child', name: CHILD },
      metadata: WINDOW,
      conversations: conversations(),
    },
  };
  return { contract_version: CONTRACT_VERSIONS[0].run, request_id: example_id, tenant_id: tenant, payload };
}
