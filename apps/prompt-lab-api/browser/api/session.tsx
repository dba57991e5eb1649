import { QueryClient } from '@tanstack/preact-query';
import { Kept } from '../ui/kept';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The API is often on this very machine, where being offline means nothing.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export const refresh = ({ queryKey }: { queryKey: readonly unknown[] }) =>
  queryClient.invalidateQueries({ queryKey });

/** The token lasts as long as its tab, and travels in a header alone. */
export const token = new Kept<string | undefined>('tab', 'token.v2', undefined);

/** Forgets the token and every chat that it fetched. */
export function lock(): void {
  token.set(undefined);
  queryClient.clear();
}
