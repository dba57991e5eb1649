import type { PromptVersion, PromptVersionDraft } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import type { TargetedEvent } from 'preact';
import { useState } from 'preact/hooks';
import { call } from '../api/client';
import { versionsQuery } from '../api/queries';
import { queryClient } from '../api/session';
import { Badge } from '../ui/badge';
import { Button, Field, Form, Segments } from '../ui/controls';
import { LineDiff } from '../ui/diff';
import { Failure } from '../ui/states';
import { Text } from '../ui/text';
import { type Draft, useDraft } from './use-draft';

function saveVersion(draft: Draft, { flow }: PromptVersion): Promise<PromptVersion> {
  const body: PromptVersionDraft = {
    ...draft,
    flow,
    temperature: draft.temperature === '' ? undefined : Number(draft.temperature),
    max_output_tokens: Number(draft.max_output_tokens),
  };
  return call('/versions', { method: 'POST', body });
}

export function VersionEditor({
  base,
  onSaved,
}: {
  base: PromptVersion;
  onSaved: (saved: PromptVersion) => void;
}) {
  const { draft, edited, edit, discard } = useDraft(base);
  const [mode, setMode] = useState<'edit' | 'changes'>('edit');
  const save = useMutation({
    mutationFn: (typed: Draft) => saveVersion(typed, base),
    async onSuccess(saved) {
      await queryClient.invalidateQueries({ queryKey: versionsQuery.queryKey });
      discard();
      onSaved(saved);
    },
  });
  const bound = (field: keyof Draft) => ({
    value: draft[field],
    spellcheck: false,
    onInput: ({ currentTarget }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      edit({ [field]: currentTarget.value }),
  });

  return (
    <Form class="card stack fill editor" onSubmit={() => save.mutate(draft)}>
      <div class="row">
        <h2>
          <Text>{base.name}</Text>
        </h2>
        <span class="grow">{edited && <Badge tone="warning">Unsaved changes</Badge>}</span>
        <Segments
          label="Show"
          value={mode}
          onChange={setMode}
          options={[
            ['edit', 'Edit'],
            ['changes', 'Changes'],
          ]}
        />
      </div>
      {mode === 'edit' ? (
        <Field
          class="fill"
          label="Prompt"
          hint="The system message. CIS adds a last line that names the language."
        >
          {(labelled) => <textarea {...labelled} {...bound('prompt_text')} class="code fill" required />}
        </Field>
      ) : (
        <div class="fill changes" role="region" aria-label="Changes to the prompt" tabIndex={0}>
          <LineDiff before={base.prompt_text} after={draft.prompt_text} />
        </div>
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
            <input {...labelled} {...bound('max_output_tokens')} type="number" min={1} required />
          )}
        </Field>
      </div>
      <Failure title="The version was not saved" error={save.error} />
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
        <Button unavailable={!edited} onClick={discard}>
          Discard changes
        </Button>
      </div>
    </Form>
  );
}
