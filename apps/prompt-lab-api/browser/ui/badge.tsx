import type { ComponentChildren } from 'preact';
import { inWords } from './format';

type Tone = 'neutral' | 'info' | 'good' | 'warning' | 'bad' | 'grave';

const TONES: Partial<Record<string, Tone>> = {
  pending: 'info',
  running: 'info',
  ready: 'good',
  completed: 'good',
  degraded: 'warning',
  partial: 'warning',
  medium: 'warning',
  failed: 'bad',
  high: 'bad',
  critical: 'grave',
  better: 'good',
  worse: 'bad',
};

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Shows the state of a snapshot, a media item or a run, or the severity of a notification. */
export function StatusBadge({ status }: { status: string }) {
  return (
    <Badge tone={TONES[status]}>
      {(status === 'pending' || status === 'running') && <span class="spinner" />}
      {inWords(status)}
    </Badge>
  );
}
