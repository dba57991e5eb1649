import type { SetDetails } from '@cis/prompt-lab-contract';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { nameKey } from '../../src/experiments/version-names';
import { call } from '../api/client';
import { setsQuery } from '../api/queries';
import { goTo, hrefOf, resumeHref } from '../shell/route';
import { Button, Field, Form } from '../ui/controls';
import { counted } from '../ui/format';
import { PageTitle } from '../ui/page-title';
import { Empty, Failure, Loaded, Warning } from '../ui/states';
import { Text } from '../ui/text';

export function SetsPage() {
  const query = useQuery(setsQuery);
  const [name, setName] = useState('');
  const create = useMutation({
    mutationFn: () => call<SetDetails>('/sets', { method: 'POST', body: { name } }),
  });
  const isTaken = query.data?.some((set) => nameKey(set.name) === nameKey(name)) ?? false;
  return (
    <div class="view stack preparing">
      <div class="stack tight">
        <PageTitle>Sets and scorecards</PageTitle>
        <p class="muted">
          One day cannot show that a prompt is better. Collect labelled days in a set, run versions over it,
          and see what got better and worse.
        </p>
      </div>
      <Form
        class="row parameters"
        onSubmit={() => create.mutate(undefined, { onSuccess: ({ set_id }) => goTo(hrefOf('sets', set_id)) })}
      >
        <Field class="grow" label="Name of a new set">
          {(labelled) => (
            <input
              {...labelled}
              required
              maxLength={80}
              value={name}
              onInput={({ currentTarget }) => {
                create.reset();
                setName(currentTarget.value);
              }}
            />
          )}
        </Field>
        <Button submit look="primary" unavailable={isTaken} busy={create.isPending}>
          Create the set
        </Button>
      </Form>
      {isTaken && <Warning>A set already has this name.</Warning>}
      <Failure title="The set was not created" error={create.error} />
      <Loaded query={query} what="the sets">
        {(sets) =>
          sets.length === 0 ? (
            <Empty title="No sets yet">
              <p>CIS ships with labelled days that you can put into your first one.</p>
            </Empty>
          ) : (
            <ul class="card set-list" aria-label="Sets">
              {sets.map((set) => (
                <li key={set.set_id}>
                  <a class="entry" href={resumeHref('sets', set.set_id)}>
                    <span class="entry-title">
                      <Text>{set.name}</Text>
                    </span>
                    <span class="muted">{counted(set.size, 'day')}</span>
                  </a>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}
