import { DAILY_FLOW } from '@cis/contracts/core';
import type { PromptVersion, Snapshot } from '@cis/prompt-lab-contract';
import { useQuery } from '@tanstack/preact-query';
import { useEffect, useRef, useState } from 'preact/hooks';
import { versionsQuery } from '../api/queries';
import { hrefOf, type Params, replaceWith, usePinned } from '../shell/route';
import { Badge } from '../ui/badge';
import { Button } from '../ui/controls';
import { FLOW_OPTIONS } from '../ui/flows';
import { formatMoment } from '../ui/format';
import { useKept } from '../ui/kept';
import { isBaseline, versionName } from '../ui/names';
import { PageTitle } from '../ui/page-title';
import { Empty, Loaded, Warning } from '../ui/states';
import { Text } from '../ui/text';
import { type Draft, drafts, dropDraft, keepDraft } from './drafts';
import { VersionCard } from './version-card';
import { discardDraft } from './version-editor';

interface Props {
  /** Versions belong to no snapshot. With one, a saved version can be run on it at once. */
  snapshot?: Snapshot;
  params: Params;
}

function SavedNotice({ snapshot, version }: { snapshot: Snapshot | undefined; version: PromptVersion }) {
  const link = useRef<HTMLAnchorElement>(null);
  // The editor is new, so the focus has to move. Somebody who is still typing gets it back.
  useEffect(() => {
    const prompt = document.querySelector('textarea');
    (version.version_id in drafts.get() ? prompt : link.current)?.focus();
  }, [version.version_id]);
  return (
    <p class="notice good row" role="status">
      <span class="grow">
        Saved “<Text>{versionName(version)}</Text>”.
      </span>
      <a
        ref={link}
        class="button"
        href={
          snapshot ? hrefOf(snapshot.snapshot_id, 'runs', { version: version.version_id }) : hrefOf('sets')
        }
      >
        {snapshot ? 'Run it' : 'Run it over a set'}
      </a>
    </p>
  );
}

/** A release may replace the built-in version that a draft began from. */
function StrayDraft({ versionId, draft, base }: { versionId: string; draft: Draft; base: PromptVersion }) {
  function adopt() {
    dropDraft(versionId);
    keepDraft(base, draft);
  }
  return (
    <Warning>
      <span class="grow">You have a draft of a version that is no longer listed.</span>
      <Button unavailable={base.version_id in drafts.get()} onClick={adopt}>
        Continue it here
      </Button>
      <Button onClick={() => void discardDraft(versionId)}>Discard it</Button>
    </Warning>
  );
}

function Versions({ snapshot, params, all }: Props & { all: PromptVersion[] }) {
  const [savedId, setSavedId] = useState<string>();
  const unsaved = useKept(drafts);
  const versions = all.filter((version) => !isBaseline(version));
  const named = (id: string | undefined) => versions.find(({ version_id }) => version_id === id);
  const base = params.version
    ? named(params.version)
    : (Object.keys(unsaved).map(named).findLast(Boolean) ??
      versions.find(({ flow }) => flow === (snapshot?.source_flow ?? DAILY_FLOW)));
  const hrefFor = ({ version_id: version }: PromptVersion, against?: string) =>
    snapshot
      ? hrefOf(snapshot.snapshot_id, 'prompts', { version, against })
      : hrefOf('prompts', '', { version, against });
  usePinned(base && !params.version ? hrefFor(base) : undefined);

  const groups = [
    ...FLOW_OPTIONS.map(([flow, title]) => ({
      title,
      members: versions.filter((version) => version.flow === flow && !version.archived),
    })),
    { title: 'Archived', members: versions.filter(({ archived }) => archived) },
  ];

  function showSaved(saved: PromptVersion) {
    setSavedId(saved.version_id);
    replaceWith(hrefFor(saved));
  }

  return (
    <div class="prompts">
      <nav aria-label="Versions">
        {groups.map(
          ({ title, members }) =>
            members.length > 0 && (
              <ul key={title} aria-label={title}>
                <li class="caption">{title}</li>
                {members.map((version) => (
                  <li key={version.version_id}>
                    <a class="entry" href={hrefFor(version)} aria-current={version === base}>
                      <span class="entry-title">
                        <Text>{versionName(version)}</Text>
                      </span>
                      {version.version_id in unsaved && <Badge tone="warning">Draft</Badge>}
                      <small>{version.created_at ? formatMoment(version.created_at) : 'Built in'}</small>
                    </a>
                  </li>
                ))}
              </ul>
            ),
        )}
      </nav>
      <div class="stack fill">
        {base &&
          Object.entries(unsaved).map(
            ([id, draft]) =>
              draft && !named(id) && <StrayDraft key={id} versionId={id} draft={draft} base={base} />,
          )}
        {base && base.version_id === savedId && (
          <SavedNotice key={`saved-${savedId}`} snapshot={snapshot} version={base} />
        )}
        {base ? (
          <VersionCard
            key={base.version_id}
            version={base}
            versions={all}
            against={named(params.against)}
            onCompare={(against) => replaceWith(hrefFor(base, against))}
            onSaved={showSaved}
          />
        ) : (
          <Empty title="There is no such version" />
        )}
      </div>
    </div>
  );
}

export function PromptsView(props: Props) {
  const query = useQuery(versionsQuery);
  return (
    <div class="view fill">
      <Loaded query={query} what="the versions">
        {(all) => <Versions {...props} all={all} />}
      </Loaded>
    </div>
  );
}

export function PromptsPage({ params }: Props) {
  return (
    <>
      <div class="snapshot-head">
        <PageTitle>Prompt versions</PageTitle>
      </div>
      <PromptsView params={params} />
    </>
  );
}
