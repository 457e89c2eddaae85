/** The longest run of items, in order but with gaps allowed, whose ranks rise. */
export function longestRising<Item>(items: Item[], rankOf: (item: Item) => number): Item[] {
  interface Link {
    item: Item;
    previous?: Link;
  }
  const ends: Link[] = [];
  for (const item of items) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rankOf((ends[middle] as Link).item) < rankOf(item)) low = middle + 1;
      else high = middle;
    }
    ends[low] = { item, previous: ends[low - 1] };
  }
  const run: Item[] = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.item);
  return run.reverse();
}

/** The pairs whose key occurs exactly once on each side, in the order of `after`. An empty key pairs nothing. */
export function uniquePairs<Item>(
  before: Item[],
  after: Item[],
  keyOf: (item: Item) => string | number,
): [before: Item, after: Item][] {
  const soleOf = (items: Item[]): Map<string | number, Item | undefined> => {
    const sole = new Map<string | number, Item | undefined>();
    for (const item of items) {
      const key = keyOf(item);
      if (key !== '') sole.set(key, sole.has(key) ? undefined : item);
    }
    return sole;
  };
  const earlier = soleOf(before);
  return [...soleOf(after)].flatMap(([key, item]): [Item, Item][] => {
    const other = earlier.get(key);
    return item !== undefined && other !== undefined ? [[other, item]] : [];
  });
}
