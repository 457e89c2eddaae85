import { useLayoutEffect, useState } from 'preact/hooks';
import { savedReport } from './source.js';

/** It lives in the fragment, so that a saved report has the same addresses. */
export interface Route {
  run?: string;
  shot?: string;
  group?: string;
  /** `kind/index`. */
  entry?: string;
}

export function hrefOf({ run, ...item }: Route): string {
  if (!run) return '#/';
  const query = String(new URLSearchParams(Object.entries(item).filter(([, value]) => value !== undefined)));
  return `#/runs/${run}${query && `?${query.replaceAll('%40', '@').replaceAll('%2F', '/')}`}`;
}

function currentRoute(): Route {
  const [, run, query] = /^#\/runs\/([^?]+)\??(.*)$/.exec(location.hash) ?? [];
  const { shot, group, entry } = Object.fromEntries(new URLSearchParams(query));
  return { run: savedReport?.run.id ?? run, shot, group, entry };
}

/** Stepping replaces the history entry, so that Back does not retrace every shot. */
export function go(route: Route, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', hrefOf(route));
  dispatchEvent(new Event('popstate'));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener('popstate', update);
    return () => removeEventListener('popstate', update);
  }, []);
  return route;
}
