import type { ComponentChildren } from 'preact';
import { ApiError, type Fault } from '../api/client';
import { queryClient } from '../api/session';
import { Button } from './controls';
import { Text } from './text';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function FaultText({ fault: { code, detail, details = [] } }: { fault: Fault }) {
  return (
    <>
      <p>
        {detail} <code>{code}</code>
      </p>
      {details.length > 0 && (
        <ul class="violations">
          {details.map(({ path, rule }) => (
            <li>
              <code>
                <Text>{path}</Text>
              </code>{' '}
              <Text>{rule}</Text>
            </li>
          ))}
        </ul>
      )}
    </>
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
    <div class="notice bad" role="alert">
      <strong>{title}</strong>
      {error instanceof ApiError ? <FaultText fault={error.fault} /> : <p>{error.message}</p>}
      {retry && <Button onClick={retry}>Try again</Button>}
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
