import type { Flow } from '@cis/contracts/core';
import { FLOW_DEFINITIONS } from '../flows';
import safeguardingPrompt from './safeguarding.prompt.md';
import untrustedDataPrompt from './untrusted-data.prompt.md';

export interface PromptFile {
  /** Relative to the root of the repository. */
  path: string;
  text: string;
  shared: boolean;
}

const ROOT = 'libs/reports/src';
const SHARED: PromptFile[] = [
  { path: `${ROOT}/prompts/safeguarding.prompt.md`, text: safeguardingPrompt, shared: true },
  { path: `${ROOT}/prompts/untrusted-data.prompt.md`, text: untrustedDataPrompt, shared: true },
];
const FOLDERS: Record<Flow, string> = {
  'initial-ingestion-report': 'initial-ingestion',
  'daily-summary-and-notifications-report': 'daily',
  'inter-week-report': 'inter-week',
  'urgent-triage-report': 'urgent-triage',
};

/** A file ends before the next file's heading or, if that was edited, where its own unchanged text does. */
function split(text: string, [file, ...later]: PromptFile[]): string[] | undefined {
  const [next] = later;
  if (!file || !next) return [text];
  const [heading = ''] = next.text.split('\n', 1);
  const beforeHeading = text.indexOf(`\n\n${heading}\n`) + 1;
  const end = beforeHeading || (text.startsWith(`${file.text}\n`) ? file.text.length : 0);
  const rest = end > 0 ? split(text.slice(end + 1), later) : undefined;
  return rest && [text.slice(0, end), ...rest];
}

/**
 * Gives the files to replace so that an edited text becomes the flow's built-in prompt. A text that has lost the
 * shared parts goes into the flow's own file whole, and the flow must then stand alone.
 */
export function changedPromptFiles(
  flow: Flow,
  editedText: string,
): { files: PromptFile[]; standsAlone: boolean } {
  const { taskPrompt, standsAlone } = FLOW_DEFINITIONS[flow];
  const own = {
    path: `${ROOT}/flows/${FOLDERS[flow]}/${FOLDERS[flow]}.prompt.md`,
    text: taskPrompt,
    shared: false,
  };
  const builtIn = standsAlone ? [own] : [...SHARED, own];
  const text = `${editedText.trim()}\n`;
  const texts = split(text, builtIn);
  if (!texts) return { files: [{ ...own, text }], standsAlone: true };
  const files = builtIn.flatMap((file, index) =>
    texts[index] === file.text ? [] : { ...file, text: texts[index] ?? '' },
  );
  return { files, standsAlone: false };
}
