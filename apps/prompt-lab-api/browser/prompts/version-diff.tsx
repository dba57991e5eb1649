import type { PromptVersion } from '@cis/prompt-lab-contract';
import { LineDiff } from '../ui/diff';
import { FLOW_NAMES } from '../ui/flows';
import { Text } from '../ui/text';
import { type Draft, pristineOf } from './drafts';

type Side = Draft & Pick<PromptVersion, 'flow'>;

const PARAMETERS: [label: string, of: (side: Side) => string][] = [
  ['Report', ({ flow }) => FLOW_NAMES[flow]],
  ['Model', ({ model }) => model],
  ['Temperature', ({ temperature }) => temperature || 'Default'],
  ['Most output tokens', ({ max_output_tokens }) => max_output_tokens],
];

/** Shows how two versions differ, in their parameters and in their text. */
export function VersionDiff({ before, after }: { before: Side; after: Side }) {
  return (
    <div class="stack tight version-diff">
      <dl>
        {PARAMETERS.map(([label, of]) => (
          <div>
            <dt>{label}</dt>
            <dd>
              {of(before) === of(after) ? (
                <Text>{of(after)}</Text>
              ) : (
                <>
                  <del>
                    <Text>{of(before)}</Text>
                  </del>{' '}
                  →{' '}
                  <ins>
                    <Text>{of(after)}</Text>
                  </ins>
                </>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {before.prompt_text === after.prompt_text ? (
        <p class="muted">The prompts have the same text.</p>
      ) : (
        <LineDiff before={before.prompt_text} after={after.prompt_text} />
      )}
    </div>
  );
}

export const sideOf = (version: PromptVersion): Side => ({ ...pristineOf(version), flow: version.flow });
