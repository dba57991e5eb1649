import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ApiError, codeOf } from '../api/client';
import { queryClient } from '../api/session';
import { Button } from './controls';
import { type Fault, wordingOf } from './fault-wording';
import { Text } from './text';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function FaultText({ fault }: { fault: Fault }) {
  const { happened, advice, faults } = wordingOf(fault);
  return (
    <>
      <p>
        {happened} {advice}{' '}
        {faults.length === 0 && !fault.code.startsWith('no_answer') && (
          <code class="muted">{fault.code}</code>
        )}
      </p>
      {faults.length > 0 && (
        <ul>
          {faults.map((text) => (
            <li>
              <Text>{text}</Text>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** Says why an action came to nothing, and scrolls to where it says so. */
export function Alert({
  title,
  tone = 'bad',
  children,
}: {
  title: string;
  tone?: 'bad' | 'warning';
  children?: ComponentChildren;
}) {
  const alert = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => alert.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div ref={alert} class={`notice ${tone}`} role="alert">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

interface FailureProps {
  title: string;
  error: Error | null;
  retry?: () => void;
}

export function Failure({ title, error, retry }: FailureProps) {
  if (!error) return null;
  return (
    <Alert title={codeOf(error) === 'no_answer' ? 'No connection' : title}>
      {error instanceof ApiError ? <FaultText fault={error.fault} /> : <p>{error.message}</p>}
      {retry && <Button onClick={retry}>Try again</Button>}
    </Alert>
  );
}

export function Warning({ children }: { children: ComponentChildren }) {
  return (
    <div class="notice warning row" role="status">
      {children}
    </div>
  );
}

/** An outage fails several loads at once, and one retry should mend them all. */
function reloadFailed(): void {
  void queryClient.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' });
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null };
  what: string;
  children: (data: Data) => ComponentChildren;
}

/** What was loaded stays in view while a refresh fails. */
export function Loaded<Data>({ query: { data, error }, what, children }: LoadedProps<Data>) {
  return (
    <>
      <Failure title={`Could not load ${what}`} error={error} retry={reloadFailed} />
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p class="loading" role="status">
          <span class="spinner" /> Loading {what}…
        </p>
      )}
    </>
  );
}
