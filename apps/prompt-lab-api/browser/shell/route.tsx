import { useLayoutEffect, useState } from 'preact/hooks';
import { Kept } from '../ui/kept';

export type Params = Partial<Record<string, string>>;

/**
 * The route says where the reader is. It lives in the URL's fragment, as `#/section/view?params`, and holds only
 * ids and numbers.
 */
export interface Route {
  /** `prompts`, `sets` or a snapshot's id. It is empty for New snapshot. */
  section: string;
  /** A view of the snapshot, or a set's id. */
  view: string;
  params: Params;
}

export const NEW_SNAPSHOT_HREF = '#/';

export function hrefOf(section: string, view = '', params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `#/${section}${view && `/${view}`}${given.length > 0 ? `?${new URLSearchParams(given).toString()}` : ''}`;
}

const lastParams = (section: string, view: string) =>
  new Kept<Params>('tab', `place.v1.${section}.${view}`, {});

/** Leads back to a view as the reader left it. */
export const resumeHref = (section: string, view = '') =>
  hrefOf(section, view, lastParams(section, view).get());

function currentRoute(): Route {
  const [path = '', query] = location.hash.split('?');
  const [, section = '', view = ''] = path.split('/');
  const params = Object.fromEntries(new URLSearchParams(query));
  lastParams(section, view).set(params);
  return { section, view, params };
}

export const goTo = (href: string) => location.assign(href);
/** Use this for a choice within a view, which Back should skip. */
export const replaceWith = (href: string) => location.replace(href);

/** Writes a view's default choices into the URL, so that they stay when the data changes. */
export function usePinned(href: string | undefined): void {
  useLayoutEffect(() => {
    // A view may render once more after the reader has left it.
    const isShown = href?.split('?')[0] === location.hash.split('?')[0];
    if (href && isShown && href !== location.hash) replaceWith(href);
  }, [href]);
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
