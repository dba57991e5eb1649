import type { PromptVersion } from '@cis/prompt-lab-contract';
import { Kept } from '../ui/kept';

/** A draft holds the fields as typed, so the numbers are text too. */
export type Draft = Record<'name' | 'prompt_text' | 'model' | 'temperature' | 'max_output_tokens', string>;

/** Unsaved edits, by the id of the version that each began from. The latest is the last. */
export const drafts = new Kept<Partial<Record<string, Draft>>>('browser', 'drafts.v1', {});

export function pristineOf({ prompt_text, model, temperature, max_output_tokens }: PromptVersion): Draft {
  return {
    name: '',
    prompt_text,
    model,
    temperature: temperature?.toString() ?? '',
    max_output_tokens: String(max_output_tokens),
  };
}

export const isSameDraft = (left: Draft, right: Draft) =>
  (Object.keys(left) as (keyof Draft)[]).every((field) => left[field] === right[field]);

export function dropDraft(versionId: string): void {
  const { [versionId]: dropped, ...others } = drafts.get();
  drafts.set(others);
}

export function keepDraft(base: PromptVersion, draft: Draft): void {
  const { [base.version_id]: earlier, ...others } = drafts.get();
  drafts.set(isSameDraft(draft, pristineOf(base)) ? others : { ...others, [base.version_id]: draft });
}
