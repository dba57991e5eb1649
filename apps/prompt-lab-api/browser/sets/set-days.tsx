import type { SetDetails } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import { send, setPath } from '../api/client';
import { SETS } from '../api/queries';
import { refresh } from '../api/session';
import { LabelBadges } from '../labels/labels-line';
import { hrefOf } from '../shell/route';
import { Button } from '../ui/controls';
import { plainText } from '../ui/hidden-characters';
import { snapshotName } from '../ui/names';
import { Failure } from '../ui/states';
import { Text } from '../ui/text';

export function SetDays({ set }: { set: SetDetails }) {
  const remove = useMutation({
    async mutationFn(snapshotId: string) {
      await send(`${setPath(set.set_id)}/days/${snapshotId}`, { method: 'DELETE' });
      await refresh(SETS);
    },
  });
  return (
    <>
      <Failure title="The day was not taken out" error={remove.error} />
      <ul class="card day-list" aria-label="Days">
        {set.days.map(({ snapshot, ...labels }) => {
          const { snapshot_id: id } = snapshot;
          return (
            <li key={id} class="row">
              <span class="row badges grow">
                <a href={hrefOf(id, 'labels')}>
                  <Text>{snapshotName(snapshot)}</Text>
                </a>
                <LabelBadges {...labels} />
              </span>
              <Button
                look="quiet"
                label={`Take out ${plainText(snapshotName(snapshot))}`}
                busy={remove.isPending && remove.variables === id}
                onClick={() => remove.mutate(id)}
              >
                Take out
              </Button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
