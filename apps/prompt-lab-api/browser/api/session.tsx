import { QueryClient } from '@tanstack/preact-query';
import { useLayoutEffect, useState } from 'preact/hooks';

const TOKEN_KEY = 'token';
const changes = new EventTarget();

export const queryClient = new QueryClient({
  defaultOptions: {
    // The API is often on this very machine, where being offline means nothing.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** The token lasts as long as its tab, and travels in a header alone. */
export const storedToken = () => sessionStorage.getItem(TOKEN_KEY);

export function unlock(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
  changes.dispatchEvent(new Event('change'));
}

/** Forgets the token and every chat that it fetched. */
export function lock(): void {
  sessionStorage.removeItem(TOKEN_KEY);
  queryClient.clear();
  changes.dispatchEvent(new Event('change'));
}

export function useUnlocked(): boolean {
  const [token, setToken] = useState(storedToken);
  useLayoutEffect(() => {
    const update = () => setToken(storedToken());
    changes.addEventListener('change', update);
    return () => changes.removeEventListener('change', update);
  }, []);
  return token !== null;
}
