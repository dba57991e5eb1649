/**
 * Sends heartbeats until it is disposed of. Each is a write in Temporal, and an action that its cloud bills.
 * The first is sent at `firstAtMs`, and one interval from now at the latest.
 */
export function startHeartbeats(send: () => void, intervalMs: number, firstAtMs: number): Disposable {
  let timer: NodeJS.Timeout | undefined;
  function beat(): void {
    send();
    timer = setTimeout(beat, intervalMs);
  }

  const delayMs = Math.min(firstAtMs - Date.now(), intervalMs);
  if (delayMs > 0) timer = setTimeout(beat, delayMs);
  else beat();
  return { [Symbol.dispose]: () => clearTimeout(timer) };
}
