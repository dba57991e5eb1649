import type { SetAddition, SetDetails } from '@cis/prompt-lab-contract';
import { useInfiniteQuery, useMutation, useQuery } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { send, setPath } from '../api/client';
import { SETS, shippedDaysQuery, snapshotsQuery } from '../api/queries';
import { refresh } from '../api/session';
import { LabelBadges } from '../labels/labels-line';
import { Button, Check } from '../ui/controls';
import { counted } from '../ui/format';
import { snapshotDetail, snapshotName } from '../ui/names';
import { Failure, Loaded } from '../ui/states';
import { Text } from '../ui/text';

const languages = new Intl.DisplayNames('en', { type: 'language' });

interface GroupProps {
  title: string;
  days: { id: string; label: ComponentChildren }[];
  folded?: boolean;
  chosen: string[];
  onChange: (ids: string[]) => void;
}

function Group({ title, days, folded, chosen, onChange }: GroupProps) {
  if (days.length === 0) return null;
  const choose = (ids: string[], checked: boolean) =>
    onChange([...chosen.filter((id) => !ids.includes(id)), ...(checked ? ids : [])]);
  const all = days.map(({ id }) => id);
  return (
    <div class="stack tight">
      <Check checked={all.every((id) => chosen.includes(id))} onChange={(checked) => choose(all, checked)}>
        <strong>
          {title} ({days.length})
        </strong>
      </Check>
      <details class="day-choice" open={!folded}>
        <summary>Choose among them</summary>
        {days.map(({ id, label }) => (
          <Check key={id} checked={chosen.includes(id)} onChange={(checked) => choose([id], checked)}>
            <span class="row badges">{label}</span>
          </Check>
        ))}
      </details>
    </div>
  );
}

/** Offers the snapshots and the shipped days that the set does not have yet. */
export function AddDays({ set, close }: { set: SetDetails; close: () => void }) {
  const snapshots = useInfiniteQuery(snapshotsQuery);
  const shipped = useQuery(shippedDaysQuery);
  const [addition, setAddition] = useState<Required<SetAddition>>({ snapshot_ids: [], shipped_day_ids: [] });
  const add = useMutation({
    async mutationFn(body: SetAddition) {
      await send(`${setPath(set.set_id)}/days`, { method: 'POST', body });
      await refresh(SETS);
    },
    onSuccess: () => close(),
  });
  const bound = (field: keyof SetAddition) => ({
    chosen: addition[field],
    onChange(ids: string[]) {
      if (add.isError) add.reset();
      setAddition({ ...addition, [field]: ids });
    },
  });
  const held = new Set(
    set.days.map(({ snapshot }) => (snapshot.shipped ? snapshot.request_id : snapshot.snapshot_id)),
  );
  const count = addition.snapshot_ids.length + addition.shipped_day_ids.length;

  return (
    <>
      <div class="stack choices">
        <Loaded query={snapshots} what="the snapshots">
          {({ pages }) => (
            <Group
              title="Your snapshots"
              {...bound('snapshot_ids')}
              days={pages
                .flatMap((page) => page.snapshots)
                .filter(
                  ({ snapshot_id, status }) =>
                    !held.has(snapshot_id) && (status === 'ready' || status === 'degraded'),
                )
                .map((snapshot) => ({
                  id: snapshot.snapshot_id,
                  label: (
                    <>
                      <Text>{snapshotName(snapshot)}</Text>{' '}
                      <small>
                        <Text>{snapshotDetail(snapshot)}</Text>
                      </small>
                    </>
                  ),
                }))}
            />
          )}
        </Loaded>
        {snapshots.hasNextPage && (
          <Button busy={snapshots.isFetchingNextPage} onClick={() => void snapshots.fetchNextPage()}>
            Show older snapshots
          </Button>
        )}
        <Loaded query={shipped} what="the shipped days">
          {(days) =>
            [
              ...Map.groupBy(
                days.filter(({ day_id }) => !held.has(day_id)),
                ({ language }) => language,
              ),
            ].map(([language, own]) => (
              <Group
                key={language}
                folded
                title={`Shipped days in ${languages.of(language) ?? language}`}
                {...bound('shipped_day_ids')}
                days={own.map((day) => ({
                  id: day.day_id,
                  label: (
                    <>
                      {day.day_id} <LabelBadges {...day} />
                    </>
                  ),
                }))}
              />
            ))
          }
        </Loaded>
        <small>The shipped days are invented and model-labelled. They are short, so add real days too.</small>
      </div>
      <Failure title="The days were not added" error={add.error} />
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Button
          look="primary"
          unavailable={count === 0}
          busy={add.isPending}
          onClick={() => add.mutate(addition)}
        >
          Add {counted(count, 'day')}
        </Button>
      </div>
    </>
  );
}
