import type { Flow } from '@cis/contracts/core';
import type { PromptVersion } from '@cis/prompt-lab-contract';
import { Check } from '../ui/controls';
import { versionName } from '../ui/names';
import { Text } from '../ui/text';

export const MAX_VERSIONS = 10;

interface Props {
  legend: string;
  versions: PromptVersion[];
  flow: Flow;
  chosenIds: string[];
  onChange: (ids: string[]) => void;
}

/** Offers a flow's versions. The chosen ones keep the order in which they were ticked. */
export function VersionChoice({ legend, versions, flow, chosenIds, onChange }: Props) {
  const offered = versions.filter(
    (version) => chosenIds.includes(version.version_id) || (version.flow === flow && !version.archived),
  );
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="row">
        {offered.map((version) => {
          const id = version.version_id;
          return (
            <Check
              key={id}
              class="chip"
              checked={chosenIds.includes(id)}
              onChange={(checked) =>
                onChange(checked ? [...chosenIds, id] : chosenIds.filter((other) => other !== id))
              }
            >
              <Text>{versionName(version)}</Text>
            </Check>
          );
        })}
      </div>
      {chosenIds.length > MAX_VERSIONS && (
        <p class="issues" role="alert">
          Choose at most {MAX_VERSIONS} versions.
        </p>
      )}
    </fieldset>
  );
}

export const builtInIds = (versions: PromptVersion[], flow: Flow) =>
  versions
    .filter((version) => version.flow === flow)
    .slice(0, 1)
    .map(({ version_id }) => version_id);
