import type { PromptVersion } from '@cis/prompt-lab-contract';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { send, versionPath } from '../api/client';
import { versionsQuery } from '../api/queries';
import { refresh } from '../api/session';
import { Badge } from '../ui/badge';
import { Button, Segments, Select } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { useKept } from '../ui/kept';
import { isBaseline, versionName, versionOption } from '../ui/names';
import { Failure } from '../ui/states';
import { Text } from '../ui/text';
import { drafts } from './drafts';
import { PromptFiles } from './prompt-files';
import { sideOf, VersionDiff } from './version-diff';
import { VersionEditor } from './version-editor';

interface Props {
  version: PromptVersion;
  versions: PromptVersion[];
  /** The version with which it is being compared, if any. */
  against: PromptVersion | undefined;
  onCompare: (versionId: string | undefined) => void;
  onSaved: (saved: PromptVersion) => void;
}

export function VersionCard({ version, versions, against, onCompare, onSaved }: Props) {
  const { version_id, flow, built_in, archived } = version;
  const hasDraft = version_id in useKept(drafts);
  const [mode, setMode] = useState<'edit' | 'changes'>('edit');
  const [offersFiles, setOffersFiles] = useState(false);
  const archive = useMutation({
    async mutationFn(method: 'PUT' | 'DELETE') {
      await send(`${versionPath(version_id)}/archived`, { method });
      await refresh(versionsQuery);
    },
  });
  const others = versions.filter((other) => other !== version && !isBaseline(other));

  function show(next: typeof mode | 'compare') {
    if (next !== 'compare') setMode(next);
    onCompare(
      next === 'compare' ? (others.find((other) => other.flow === flow) ?? others[0])?.version_id : undefined,
    );
  }

  return (
    <div class="card stack fill editor">
      <div class="row">
        <h2>
          <Text>{versionName(version)}</Text>
        </h2>
        <span class="row grow">
          {archived && <Badge>Archived</Badge>}
          {hasDraft && <Badge tone="warning">Unsaved changes</Badge>}
        </span>
        {!built_in && (
          <>
            <Button onClick={() => setOffersFiles(true)}>Download…</Button>
            <Button busy={archive.isPending} onClick={() => archive.mutate(archived ? 'DELETE' : 'PUT')}>
              {archived ? 'Restore' : 'Archive'}
            </Button>
          </>
        )}
        <Segments
          label="Show"
          value={against ? 'compare' : mode}
          onChange={show}
          options={[
            ['edit', 'Edit'],
            ['changes', 'Changes'],
            ['compare', 'Against another'],
          ]}
        />
      </div>
      <Failure title="The version was left as it was" error={archive.error} />
      {against ? (
        <>
          <div class="row">
            <Select
              label="Changes since"
              value={against.version_id}
              options={others.map(versionOption)}
              onChange={onCompare}
            />
          </div>
          <div class="fill changes" role="region" aria-label="Differences" tabIndex={0}>
            <VersionDiff before={sideOf(against)} after={sideOf(version)} />
          </div>
        </>
      ) : (
        <VersionEditor
          base={version}
          versions={versions}
          showsChanges={mode === 'changes'}
          onSaved={onSaved}
        />
      )}
      {offersFiles && (
        <Dialog wide title={`Commit “${versionName(version)}”`} onClose={() => setOffersFiles(false)}>
          {(close) => <PromptFiles version={version} close={close} />}
        </Dialog>
      )}
    </div>
  );
}
