import type { Labels } from '@cis/evaluation';
import type { LabelSummary } from '@cis/prompt-lab-contract';
import { hrefOf } from '../shell/route';
import { Badge } from '../ui/badge';
import { inWords } from '../ui/format';

export function LabelBadges({ kind, categories }: LabelSummary) {
  if (kind === undefined) return <Badge tone="warning">No labels</Badge>;
  if (categories.length === 0)
    return <Badge tone={kind === 'unclear' ? 'neutral' : 'good'}>{inWords(kind)}</Badge>;
  return categories.map((category) => <Badge>{inWords(category)}</Badge>);
}

/** Says what a report on the day must find. */
export function LabelsLine({ snapshotId, labels: { kind, expect } }: { snapshotId: string; labels: Labels }) {
  const [first] = expect.flatMap(({ evidence }) => evidence);
  const concerns = expect.map(({ category, severity, role }) =>
    [category, severity, role].filter(Boolean).join(' · '),
  );
  return (
    <span class="row badges">
      <a href={hrefOf(snapshotId, 'labels', { chat: first?.chat_id, at: first?.message_id })}>Labelled as</a>
      <LabelBadges kind={kind} categories={concerns} />
    </span>
  );
}
