import { canonicalSha256 } from '@cis/canonicalization';
import type { Flow } from '@cis/contracts/core';
import { FLOW_DEFINITIONS } from '../flows';
import safeguardingPrompt from './safeguarding.prompt.md';
import untrustedDataPrompt from './untrusted-data.prompt.md';

export interface FlowPrompt {
  /** The system message without its last line, which names the language and is always written by code. */
  text: string;
  version: string;
}

export function defaultPromptOf(flow: Flow): FlowPrompt {
  const { taskPrompt, promptVersion } = FLOW_DEFINITIONS[flow];
  return { text: [safeguardingPrompt, untrustedDataPrompt, taskPrompt].join('\n'), version: promptVersion };
}

/** An edited text is versioned by its digest. What an editor adds on saving is no edit. */
export function flowPromptOf(flow: Flow, editedText?: string): FlowPrompt {
  const standard = defaultPromptOf(flow);
  if (editedText === undefined) return standard;
  const text = `${editedText.toWellFormed().replace(/\r\n?/g, '\n').trim()}\n`;
  if (text === standard.text) return standard;
  return { text, version: `${standard.version}+edit.${canonicalSha256(text).slice(0, 12)}` };
}

/** What a run with this text reports as `metadata.prompt_version`. */
export function promptVersionOf(flow: Flow, editedText?: string): string {
  return flowPromptOf(flow, editedText).version;
}
