import type { Entry, Group, ListedShot, RunView } from '../../server/api.js';
import type { Route } from '../route.js';

/** One stop of `j` and `k`. */
export type Item = { key: string; route: Route } & (
  | { shot: ListedShot; group: Group; entry?: undefined }
  | { entry: Entry; kind: string; shot?: undefined; group?: undefined }
);

/** A heading of the list, and what is under it. */
export interface Shelf {
  id: string;
  title: string;
  group?: Group;
  items: Item[];
}

export const FILTERS = {
  open: 'All changes',
  pending: 'To review',
  approved: 'Approved',
  rejected: 'Rejected',
  changed: 'Changed',
  new: 'New',
  unstable: 'Unstable',
  error: 'Failed',
  orphaned: 'Orphaned',
  flaky: 'Flaky',
  same: 'Unchanged',
  all: 'Everything',
};
export type Filter = keyof typeof FILTERS;

export interface Query {
  text: string;
  filter: Filter;
  width?: number;
}

export const WHOLE_RUN: Query = { text: '', filter: 'open' };

export function keyOf({ shot, entry }: Route): string | undefined {
  return shot === undefined ? entry && `entry:${entry}` : `shot:${shot}`;
}

export function shelvesOf({ id: run, groups, entryLists }: RunView): Shelf[] {
  const at = (route: Route): Pick<Item, 'key' | 'route'> => ({ key: keyOf(route) ?? '', route: { run, ...route } });
  const ofShots = groups.map((group) => {
    const items = group.shots.map((shot) => ({ ...at({ shot: shot.name }), shot, group }));
    return { id: group.id, title: group.title, group, items };
  });
  const ofEntries = entryLists.map(({ kind, title, entries }) => {
    const items = entries.map((entry, index) => ({ ...at({ entry: `${kind}/${index}` }), entry, kind }));
    return { id: kind, title, items };
  });
  const unchanged = ofShots.filter(({ id }) => id === 'same');
  return [...ofShots.filter(({ id }) => id !== 'same'), ...ofEntries, ...unchanged];
}

export function passes({ shot, entry }: Item, filter: Filter, flaky: Set<string>): boolean {
  if (filter === 'all') return true;
  if (entry) return filter === 'open' || (filter === 'error' && entry.failed);
  if (filter === 'open') return shot.outcome !== 'same';
  return filter === 'flaky' ? flaky.has(shot.name) : filter === shot.outcome || filter === shot.standing?.verdict;
}

/** Every word must be in the item's name, page or causes. A search also looks among the unchanged shots. */
export function narrowed(shelves: Shelf[], { text, filter, width }: Query, flaky: Set<string>): Shelf[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const widened = filter === 'open' && words.length > 0 ? 'all' : filter;
  return shelves.flatMap((shelf) => {
    const causes = shelf.group?.causes.flatMap((cause) => [
      cause.selector,
      cause.property,
      cause.variable,
      cause.source,
    ]);
    const shared = [shelf.title, ...(causes ?? [])].join(' ');
    const items = shelf.items.filter((item) => {
      const { shot, entry } = item;
      if (!passes(item, widened, flaky) || (width && shot?.width !== width)) return false;
      const own = [shared, shot?.name, shot?.page, entry?.name, entry?.summary].join(' ').toLowerCase();
      return words.every((word) => own.includes(word));
    });
    return items.length > 0 ? [{ ...shelf, items }] : [];
  });
}

export function pendingShots(items: Item[]): ListedShot[] {
  return items.flatMap(({ shot }) => (shot?.standing?.verdict === 'pending' ? [shot] : []));
}

/** The listed items after `from`, or before it and nearest first. `from` itself need not be listed any more. */
export function itemsBeyond(all: Item[], listed: Item[], from: Item | undefined, direction: 1 | -1): Item[] {
  const at = from ? all.indexOf(from) : -1;
  const isListed = new Set(listed);
  const beyond = direction > 0 ? all.slice(at + 1) : all.slice(0, Math.max(at, 0)).reverse();
  return beyond.filter((item) => isListed.has(item));
}
