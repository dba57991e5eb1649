/** Lets loops that share state sleep until one of them changes it. */
export class Changes {
  private readonly sleepers = new Set<() => void>();

  notify(): void {
    for (const wake of this.sleepers) wake();
  }

  /** Resolves at the next change, when the signal aborts, or after the timeout. */
  next(signal: AbortSignal, timeoutMs?: number): Promise<void> {
    if (signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = timeoutMs === undefined ? undefined : setTimeout(wake, timeoutMs);
      signal.addEventListener('abort', wake);
      this.sleepers.add(wake);
    });
  }

  /** Resolves when the condition holds, or when the signal aborts. */
  async until(condition: () => boolean, signal: AbortSignal): Promise<void> {
    while (!condition() && !signal.aborted) await this.next(signal);
  }
}
