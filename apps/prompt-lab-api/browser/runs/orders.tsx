import { useMutation } from '@tanstack/preact-query';
import { useRef } from 'preact/hooks';
import { call, send } from '../api/client';
import { counted } from '../ui/format';
import { Kept } from '../ui/kept';
import { ask } from '../ui/question';

const REMEMBERED_BATCHES = 200;
/** A second press within this time is taken for the same order. */
const SAME_ORDER_MS = 2000;

/** People share tokens, so an order counts as one's own if this browser gave it. */
const ownBatches = new Kept<string[]>('browser', 'own-batches.v1', []);

// `randomUUID` needs HTTPS, which a Prompt Lab inside a network may lack.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

type Started = Partial<Record<'runs' | 'batches', { batch_id?: string }[]>>;

/** Starts runs below the path. The key changes only after a success, so an order that is sent twice is paid for once. */
export function useStart(path: string, onStarted: () => Promise<void>) {
  const key = useRef(newKey());
  return useMutation({
    async mutationFn(body: object) {
      const idempotencyKey = key.current;
      const { runs, batches } = await call<Started>(`${path}/runs`, { method: 'POST', body, idempotencyKey });
      const id = (runs ?? batches)?.[0]?.batch_id;
      if (id) ownBatches.set([...ownBatches.get(), id].slice(-REMEMBERED_BATCHES));
      setTimeout(() => key.current === idempotencyKey && (key.current = newKey()), SAME_ORDER_MS);
      await onStarted();
    },
  });
}

/** Stops these batches, and none that began since. It asks before it stops somebody else's. */
export function useStop(path: string, onStopped: () => Promise<void>) {
  return useMutation({
    async mutationFn(batches: { batch_id: string; unfinished: number }[]) {
      const foreign = batches.filter(({ batch_id }) => !ownBatches.get().includes(batch_id));
      const runs = counted(
        foreign.reduce((sum, { unfinished }) => sum + unfinished, 0),
        'run',
      );
      const question = {
        title: 'Stop somebody else’s runs?',
        text: `This stops ${runs} that this browser did not start.`,
        action: 'Stop them',
      };
      if (foreign.length > 0 && !(await ask(question))) return;
      for (const { batch_id } of batches)
        await send(`${path}/runs/stop?batch_id=${batch_id}`, { method: 'POST' });
      await onStopped();
    },
  });
}
