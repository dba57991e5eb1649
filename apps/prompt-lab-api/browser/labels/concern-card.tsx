import { hrefOf } from '../shell/route';
import { Button, Check, Select } from '../ui/controls';
import { CATEGORY_OPTIONS, type Concern, ROLE_OPTIONS, SEVERITY_OPTIONS } from './label-draft';

interface Props {
  snapshotId: string;
  number: number;
  concern: Concern;
  /** The messages that are ticked go to this concern. */
  active: boolean;
  onActivate: () => void;
  onChange: (change: Partial<Concern>) => void;
  onRemove: () => void;
}

export function ConcernCard({ snapshotId, number, concern, active, onActivate, onChange, onRemove }: Props) {
  const { category = '', severity = '', role = '', home, evidence } = concern;
  return (
    <section class="stack tight concern" aria-label={`Concern ${number}`} data-active={active}>
      <div class="row spread">
        <h3>Concern {number}</h3>
        <Button look="quiet" label={`Remove concern ${number}`} onClick={onRemove}>
          Remove
        </Button>
      </div>
      <Select<typeof category>
        label="Category"
        value={category}
        options={[['', 'Choose…'], ...CATEGORY_OPTIONS]}
        onChange={(next) => onChange({ category: next || undefined })}
      />
      <div class="halves">
        <Select<typeof severity>
          label="Severity"
          value={severity}
          options={[['', 'Any'], ...SEVERITY_OPTIONS]}
          onChange={(next) => onChange({ severity: next || undefined })}
        />
        <Select<typeof role>
          label="The child’s role"
          value={role}
          options={[['', 'Any'], ...ROLE_OPTIONS]}
          onChange={(next) => onChange({ role: next || undefined })}
        />
      </div>
      <Check checked={home} onChange={(checked) => onChange({ home: checked })}>
        The danger is at home
      </Check>
      <p class="row badges">
        {evidence.map(({ chat_id: chat, message_id: at }) => (
          <a class="citation" href={hrefOf(snapshotId, 'labels', { chat, at })} onClick={onActivate}>
            {chat}:{at}
          </a>
        ))}
        {active ? (
          <small>Tick its messages in the chats.</small>
        ) : (
          <Button onClick={onActivate}>Pick its messages</Button>
        )}
      </p>
    </section>
  );
}
