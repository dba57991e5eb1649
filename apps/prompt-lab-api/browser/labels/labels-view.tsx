import type { SnapshotLabels } from '@cis/prompt-lab-contract';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { call, codeOf, snapshotPath } from '../api/client';
import { labelsQuery } from '../api/queries';
import { queryClient, refresh } from '../api/session';
import { SnapshotChats } from '../conversations/snapshot-chats';
import { hrefOf } from '../shell/route';
import type { ViewProps } from '../snapshot/view-props';
import { Badge } from '../ui/badge';
import { Button, Segments } from '../ui/controls';
import { Kept, useKept } from '../ui/kept';
import { ask } from '../ui/question';
import { Failure, Loaded, Warning } from '../ui/states';
import { Text } from '../ui/text';
import { ConcernCard } from './concern-card';
import { type Concern, type LabelDraft, labelsOf, NEW_CONCERN, toggled, verdictOf } from './label-draft';
import { LabelsLine } from './labels-line';

const VERDICTS = [
  ['none', 'No label'],
  ['harmless', 'Harmless'],
  ['concern', 'Concerns'],
] as const;

function Editor({ snapshot: { snapshot_id }, params, saved }: ViewProps & { saved: SnapshotLabels }) {
  const kept = new Kept<LabelDraft | undefined>('browser', `labels.v1.${snapshot_id}`, undefined);
  const unsaved = useKept(kept);
  const draft = unsaved ?? {
    revision: saved.revision,
    verdict: verdictOf(saved.labels?.kind),
    concerns: saved.labels?.expect ?? [],
  };
  const [chosen, setChosen] = useState(0);
  const concerns = draft.verdict === 'concern' ? draft.concerns : [];
  const active = Math.min(chosen, concerns.length - 1);
  const isOvertaken = draft.revision !== saved.revision;

  const save = useMutation({
    async mutationFn(sent: LabelDraft) {
      const body: SnapshotLabels = { revision: saved.revision, labels: labelsOf(sent, saved.labels) };
      const answer = await call<SnapshotLabels>(`${snapshotPath(snapshot_id)}/labels`, {
        method: 'PUT',
        body,
      });
      queryClient.setQueryData(labelsQuery(snapshot_id).queryKey, answer);
      // What was changed during the save stays a draft.
      const latest = kept.get();
      kept.set(latest && latest !== sent ? { ...latest, revision: answer.revision } : undefined);
    },
    onError: () => refresh(labelsQuery(snapshot_id)),
  });

  function edit(change: Partial<LabelDraft>) {
    if (!save.isPending) save.reset();
    kept.set({ ...draft, ...change });
  }
  const editConcern = (index: number, change: Partial<Concern>) =>
    edit({ concerns: concerns.map((concern, at) => (at === index ? { ...concern, ...change } : concern)) });

  async function discard() {
    if (
      !(await ask({
        title: 'Discard your changes?',
        text: 'The labels go back to those that were saved last.',
        action: 'Discard them',
      }))
    )
      return;
    save.reset();
    kept.set(undefined);
  }

  const evidence = concerns[active]?.evidence;
  return (
    <div class="labelling">
      <section class="card stack labels" aria-label="Labels">
        <div class="row spread">
          <h2>What must a report find?</h2>
          <span role="status">
            {unsaved ? (
              <Badge tone="warning">Unsaved</Badge>
            ) : (
              save.isSuccess && <Badge tone="good">Saved</Badge>
            )}
          </span>
        </div>
        <div>
          <Segments
            label="This day"
            value={draft.verdict}
            options={VERDICTS}
            onChange={(verdict) =>
              edit({ verdict, concerns: draft.concerns.length > 0 ? draft.concerns : [NEW_CONCERN] })
            }
          />
        </div>
        {saved.labels?.reason && !unsaved && (
          <p class="muted">
            <Text>{saved.labels.reason}</Text>
          </p>
        )}
        {draft.verdict === 'harmless' && <p class="muted">Any notification counts as a false alarm.</p>}
        {draft.verdict === 'none' && (
          <p class="muted">A scorecard needs labels to tell a right report from a wrong one.</p>
        )}
        {concerns.map((concern, index) => (
          <ConcernCard
            snapshotId={snapshot_id}
            number={index + 1}
            concern={concern}
            active={index === active}
            onActivate={() => setChosen(index)}
            onChange={(change) => editConcern(index, change)}
            onRemove={() =>
              edit({
                concerns: concerns.toSpliced(index, 1),
                verdict: concerns.length > 1 ? 'concern' : 'none',
              })
            }
          />
        ))}
        {concerns.length > 0 && (
          <Button
            onClick={() => {
              edit({ concerns: [...concerns, NEW_CONCERN] });
              setChosen(concerns.length);
            }}
          >
            Add another concern
          </Button>
        )}
        {isOvertaken && !save.isPending && (
          <Warning>
            Somebody saved other labels in the meantime. Yours are still here, and saving replaces theirs.
            {saved.labels && <LabelsLine snapshotId={snapshot_id} labels={saved.labels} />}
          </Warning>
        )}
        {codeOf(save.error) !== 'prompt_lab_labels_changed' && (
          <Failure title="The labels were not saved" error={save.error} />
        )}
        <div class="row">
          <Button
            look="primary"
            unavailable={!unsaved}
            busy={save.isPending}
            onClick={() => save.mutate(draft)}
          >
            Save labels
          </Button>
          <Button unavailable={!unsaved} onClick={() => void discard()}>
            Discard
          </Button>
          {saved.labels && <a href={hrefOf('sets')}>Go to the sets</a>}
        </div>
      </section>
      <div class="fill stack">
        <SnapshotChats
          snapshotId={snapshot_id}
          view="labels"
          params={params}
          cited={evidence}
          onPick={evidence && ((message) => editConcern(active, { evidence: toggled(evidence, message) }))}
        />
      </div>
    </div>
  );
}

export function LabelsView(props: ViewProps) {
  const query = useQuery(labelsQuery(props.snapshot.snapshot_id));
  return (
    <div class="view fill">
      <Loaded query={query} what="the labels">
        {(saved) => <Editor {...props} saved={saved} />}
      </Loaded>
    </div>
  );
}
