// Which logged fault, if any, accounts for a failed attempt or a repeated model call.
import type { Activity, Fault, ModelCall, Span } from '../history';
import { appOf } from '../topology';

/** An attempt ends after 10 s without a heartbeat, and the last one may be 3 s old when an outage begins. */
const OUTAGE_THAT_CUTS_OFF_WORKERS_MS = 7000;

const overlap = (a: Span, b: Span) => a.startMs <= b.endMs && b.startMs <= a.endMs;

function canCause(
  { kind, target }: Fault,
  error: string,
  mayHaveRunOn: (replica: string) => boolean,
): boolean {
  switch (error) {
    case 'activity_timeout':
      return mayHaveRunOn(target) || target === 'temporal';
    case 'provider_429':
      return kind === 'throttle';
    case 'provider_timeout':
      return kind === 'hang' || (kind === 'freeze' && mayHaveRunOn(target));
    case 'artifact_store_unavailable':
      return target === 's3';
    default:
      return false;
  }
}

/** Whether every attempt was used, and each that the history shows failed during a fault that fails it that way. */
export function isUsedUpByFaults(activity: Activity, faults: Fault[]): boolean {
  const { app, attempts, maxAttempts, scheduledAtMs, previousError, last } = activity;
  const isCaused = (error: string | undefined, span: Span, mayHaveRunOn: (replica: string) => boolean) =>
    error !== undefined &&
    faults.some((fault) => overlap(fault, span) && canCause(fault, error, mayHaveRunOn));
  const earlier = { startMs: scheduledAtMs, endMs: last.startMs };
  return (
    attempts === maxAttempts &&
    isCaused(last.error, last, (replica) => replica === last.worker) &&
    (attempts === 1 || isCaused(previousError, earlier, (replica) => appOf(replica) === app))
  );
}

export type Hit = 'provider' | 'worker' | 'worker_cut_off';

/** What spoiled a call, given the activities of its run. */
export function hitOf(call: ModelCall, activities: Activity[], faults: Fault[]): Hit | undefined {
  if (call.status !== 200 && faults.some((fault) => fault.target === 'provider' && overlap(fault, call)))
    return 'provider';

  // The last attempt is known exactly. A call outside it belongs to an earlier one, which ended unseen.
  for (const { app, scheduledAtMs, attempts, previousError, last } of activities) {
    if (app !== appOf(call.worker) || call.startMs < scheduledAtMs) continue;
    const inLast = call.worker === last.worker && overlap(call, last);
    if (!inLast && attempts === 1) continue;
    const attempt = inLast ? last : { startMs: scheduledAtMs, endMs: Math.max(last.startMs, call.endMs) };
    const during = faults.filter((fault) => overlap(fault, attempt));
    if (during.some(({ target }) => target === call.worker)) return 'worker';
    const timedOut = !inLast && previousError === 'activity_timeout';
    const isLongOutage = ({ target, startMs, endMs }: Fault) =>
      target === 'temporal' && endMs - startMs >= OUTAGE_THAT_CUTS_OFF_WORKERS_MS;
    if (timedOut && during.some(isLongOutage)) return 'worker_cut_off';
  }
  return undefined;
}
