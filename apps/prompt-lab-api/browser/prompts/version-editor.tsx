import type { PromptVersion, PromptVersionDraft } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import type { TargetedEvent } from 'preact';
import { freeLabel, nameKey } from '../../src/experiments/version-names';
import { call } from '../api/client';
import { versionsQuery } from '../api/queries';
import { refresh } from '../api/session';
import { Button, Field, Form } from '../ui/controls';
import { useKept } from '../ui/kept';
import { versionName } from '../ui/names';
import { ask } from '../ui/question';
import { Failure, Warning } from '../ui/states';
import { Text } from '../ui/text';
import { type Draft, drafts, dropDraft, isSameDraft, keepDraft, pristineOf } from './drafts';
import { sideOf, VersionDiff } from './version-diff';

const MAX_OUTPUT_TOKENS = 1_000_000;

async function saveVersion(sent: Draft, base: PromptVersion): Promise<PromptVersion> {
  const body: PromptVersionDraft = {
    ...sent,
    flow: base.flow,
    temperature: sent.temperature === '' ? undefined : Number(sent.temperature),
    max_output_tokens: Number(sent.max_output_tokens),
  };
  const saved = await call<PromptVersion>('/versions', { method: 'POST', body });
  await refresh(versionsQuery);
  // What was typed during the save goes on as a draft of the new version.
  const latest = drafts.get()[base.version_id];
  dropDraft(base.version_id);
  if (latest && !isSameDraft(latest, sent))
    keepDraft(saved, { ...latest, name: latest.name === sent.name ? '' : latest.name });
  return saved;
}

export async function discardDraft(versionId: string): Promise<void> {
  const question = {
    title: 'Discard the draft?',
    text: 'Your unsaved changes will be lost.',
    action: 'Discard it',
  };
  if (await ask(question)) dropDraft(versionId);
}

interface Props {
  base: PromptVersion;
  versions: PromptVersion[];
  showsChanges: boolean;
  onSaved: (saved: PromptVersion) => void;
}

export function VersionEditor({ base, versions, showsChanges, onSaved }: Props) {
  const kept = useKept(drafts)[base.version_id];
  const draft = kept ?? pristineOf(base);
  const save = useMutation({ mutationFn: (typed: Draft) => saveVersion(typed, base) });
  const bound = (field: keyof Draft) => ({
    value: draft[field],
    spellcheck: false,
    onInput({ currentTarget }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) {
      if (save.isError) save.reset();
      keepDraft(base, { ...(drafts.get()[base.version_id] ?? draft), [field]: currentTarget.value });
    },
  });
  const name = draft.name.trim();
  const label = freeLabel(name, new Set(versions.map((version) => nameKey(versionName(version)))));

  return (
    <Form class="stack fill" onSubmit={() => save.mutate(draft, { onSuccess: onSaved })}>
      {showsChanges ? (
        <div class="fill changes" role="region" aria-label="Changes to the prompt" tabIndex={0}>
          <VersionDiff before={sideOf(base)} after={{ ...draft, flow: base.flow }} />
        </div>
      ) : (
        <Field
          class="fill"
          label="Prompt"
          hint="The system message. CIS adds a last line that names the language."
        >
          {(labelled) => <textarea {...labelled} {...bound('prompt_text')} class="code fill" required />}
        </Field>
      )}
      <div class="row parameters">
        <Field class="grow" label="Model">
          {(labelled) => <input {...labelled} {...bound('model')} required maxLength={200} />}
        </Field>
        <Field label="Temperature">
          {(labelled) => (
            <input
              {...labelled}
              {...bound('temperature')}
              type="number"
              min={0}
              max={2}
              step="any"
              placeholder="Default"
            />
          )}
        </Field>
        <Field label="Most output tokens">
          {(labelled) => (
            <input
              {...labelled}
              {...bound('max_output_tokens')}
              type="number"
              min={1}
              max={MAX_OUTPUT_TOKENS}
              required
            />
          )}
        </Field>
      </div>
      <div class="row parameters">
        <Field class="grow" label="Name of the new version">
          {(labelled) => (
            <input
              {...labelled}
              {...bound('name')}
              required
              maxLength={80}
              placeholder="What did you change?"
            />
          )}
        </Field>
        <Button submit look="primary" busy={save.isPending}>
          Save as a new version
        </Button>
        <Button unavailable={!kept} onClick={() => void discardDraft(base.version_id)}>
          Discard changes
        </Button>
      </div>
      {label !== name && !save.isPending && (
        <Warning>
          <Text>{`A version already has this name. Unless you choose another, the new one is listed as “${label}”.`}</Text>
        </Warning>
      )}
      <Failure title="The version was not saved" error={save.error} />
    </Form>
  );
}
