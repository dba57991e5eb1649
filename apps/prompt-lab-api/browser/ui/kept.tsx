import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * How long a value outlasts the view that shows it. `page` is memory alone, and is the only place for anything
 * of a child's chats. `tab` survives a reload, and `browser` a closed tab.
 */
type Lifetime = 'page' | 'tab' | 'browser';

const values = new Map<string, unknown>();
const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event('change'));

// Another tab has written.
addEventListener('storage', ({ key }) => {
  if (values.delete(`browser/${key ?? ''}`)) announce();
});

/** Holds a value that no component owns, so that leaving a view loses nothing. */
export class Kept<Value> {
  private readonly id: string;
  private readonly storage: Storage | undefined;

  constructor(
    lifetime: Lifetime,
    private readonly key: string,
    private readonly initial: Value,
  ) {
    this.id = `${lifetime}/${key}`;
    this.storage = { page: undefined, tab: sessionStorage, browser: localStorage }[lifetime];
  }

  get(): Value {
    if (!values.has(this.id)) values.set(this.id, JSON.parse(this.storage?.getItem(this.key) ?? 'null'));
    return (values.get(this.id) ?? this.initial) as Value;
  }

  set(value: Value): void {
    values.set(this.id, value);
    announce();
    if (value === undefined) this.storage?.removeItem(this.key);
    else this.storage?.setItem(this.key, JSON.stringify(value));
  }
}

export function useKept<Value>(kept: Kept<Value>): Value {
  const [, redraw] = useState({});
  const value = kept.get();
  useLayoutEffect(() => {
    const update = () => kept.get() !== value && redraw({});
    update();
    changes.addEventListener('change', update);
    return () => changes.removeEventListener('change', update);
  }, [kept, value]);
  return value;
}

/** Drops all that is held in memory alone. */
export function forgetPage(): void {
  for (const id of values.keys()) if (id.startsWith('page/')) values.delete(id);
  announce();
}
