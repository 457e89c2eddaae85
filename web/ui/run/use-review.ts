import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { History, RunView, Verdict } from '../../server/api.js';
import { useKeys } from '../hooks.js';
import { go, type Route } from '../route.js';
import { source } from '../source.js';
import { prefersDiff } from '../viewer/modes.js';
import type { Batch } from './batch-dialog.js';
import { preload } from './details.js';
import {
  type Item,
  itemsBeyond,
  keyOf,
  narrowed,
  pendingShots,
  type Query,
  type Shelf,
  shelvesOf,
  WHOLE_RUN,
} from './listing.js';
import type { Deciding } from './use-decisions.js';

export interface Review {
  all: Item[];
  /** What the search and the filters leave. */
  shelves: Shelf[];
  flaky: Set<string>;
  item?: Item;
  /** The shelf that the address names. */
  shelf?: Shelf;
  query: Query;
  setQuery(query: Query): void;
  batch?: Batch;
  setBatch(batch?: Batch): void;
  step(direction: 1 | -1): void;
  decideItem(verdict: Verdict, reason?: string): Promise<void>;
  decideBatch(reason?: string): Promise<void>;
}

/** Where the reviewer is in a run, and the keys that move them through it. */
export function useReview(run: RunView, route: Route, deciding: Deciding, history?: History): Review {
  const [query, setQuery] = useState(WHOLE_RUN);
  const [batch, setBatch] = useState<Batch>();
  const flaky = useMemo(
    () => new Set(history?.shots.filter(({ isFlaky }) => isFlaky).map(({ name }) => name)),
    [history],
  );
  const everyShelf = useMemo(() => shelvesOf(run), [run]);
  const all = useMemo(() => everyShelf.flatMap(({ items }) => items), [everyShelf]);
  const shelves = useMemo(() => narrowed(everyShelf, query, flaky), [everyShelf, query, flaky]);
  const listed = useMemo(() => shelves.flatMap(({ items }) => items), [shelves]);

  const key = keyOf(route);
  const item = all.find((candidate) => candidate.key === key);
  const shelf = [...shelves, ...everyShelf].find(({ id }) => id === route.group);
  const beyond = (direction: 1 | -1): Item[] =>
    shelf && direction > 0 ? shelf.items : itemsBeyond(all, listed, item ?? shelf?.items[0], direction);
  const open = (next: Item | undefined): void => next && go(next.route, { replace: item !== undefined });
  const step = (direction: 1 | -1): void => open(beyond(direction)[0]);

  const latest = useRef(route);
  latest.current = route;
  async function decideAndGoOn(shots: Batch['shots'], verdict: Verdict, reason?: string): Promise<void> {
    const isDone = await deciding.decide(shots, verdict, reason);
    if (!isDone || verdict === 'pending' || !item || latest.current !== route) return;
    const decided = new Set(shots.map(({ name }) => name));
    const next = [...beyond(1), ...listed].find(
      ({ shot }) => shot?.standing?.verdict === 'pending' && !decided.has(shot.name),
    );
    go(next?.route ?? { run: run.id }, { replace: true });
  }

  const own = shelf ?? shelves.find(({ id }) => id === item?.group?.id);
  const askForGroup = (verdict: Batch['verdict']) => (): void => {
    const shots = pendingShots(own?.items ?? []);
    if (own && shots.length > 0 && source.isLive) setBatch({ title: own.title, verdict, shots });
  };
  useKeys({
    j: () => step(1),
    k: () => step(-1),
    g: own && (() => go({ run: run.id, group: own.id })),
    Escape: () => go(key || route.group || !source.isLive ? { run: run.id } : {}),
    A: askForGroup('approved'),
    R: askForGroup('rejected'),
    a: shelf && askForGroup('approved'),
    r: shelf && askForGroup('rejected'),
    u: source.isLive ? () => deciding.undo(item?.shot) : undefined,
  });

  useEffect(() => {
    const upcoming = item ? [item, ...beyond(1).slice(0, 2)] : beyond(1).slice(0, 1);
    let isWanted = true;
    void (async () => {
      for (const { shot } of upcoming) if (shot && isWanted) await preload(run.id, shot, prefersDiff());
    })();
    return () => {
      isWanted = false;
    };
  }, [key, route.group, query]);

  return {
    ...{ all, shelves, flaky, item, shelf, query, setQuery, batch, setBatch, step },
    decideItem: (verdict, reason) => decideAndGoOn(item?.shot ? [item.shot] : [], verdict, reason),
    async decideBatch(reason) {
      setBatch(undefined);
      if (batch) await decideAndGoOn(batch.shots, batch.verdict, reason);
    },
  };
}
