export interface HeartbeatPlan {
  intervalMs: number;
  /** The first heartbeat is due at this time, and one interval from now at the latest. */
  firstAtMs: number;
  /** While this is true, only every second heartbeat is sent. */
  isThrottled(): boolean;
}

/** Sends heartbeats until it is disposed of. Each is a write in Temporal, and an action that its cloud bills. */
export function startHeartbeats(send: () => void, plan: HeartbeatPlan): Disposable {
  let timer: NodeJS.Timeout | undefined;
  function beat(maySkip: boolean): void {
    const skips = maySkip && plan.isThrottled();
    if (!skips) send();
    timer = setTimeout(beat, plan.intervalMs, !skips);
  }

  const delayMs = Math.min(plan.firstAtMs - Date.now(), plan.intervalMs);
  if (delayMs > 0) timer = setTimeout(beat, delayMs, false);
  else beat(false);
  return { [Symbol.dispose]: () => clearTimeout(timer) };
}
