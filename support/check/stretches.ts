/** Opening a tab for another width takes about as long as this many shots, so fewer are not taken over. */
const WORTH_A_TAB = 2;

/**
 * Gives each worker one unbroken stretch of the items, since neighbours can use the same tab.
 * A worker that is done takes over the far half of the longest stretch that is left.
 */
export async function inStretches<T>(items: T[], workers: number, work: (item: T) => Promise<void>): Promise<void> {
  const edge = (at: number): number => Math.ceil((at * items.length) / workers);
  const stretches = Array.from({ length: workers }, (_, at) => items.slice(edge(at), edge(at + 1)));
  const next = (own: T[]): T | undefined => {
    if (own.length === 0) {
      const longest = stretches.reduce((a, b) => (b.length > a.length ? b : a));
      if (longest.length >= WORTH_A_TAB) own.push(...longest.splice(Math.floor(longest.length / 2)));
    }
    return own.shift();
  };
  await Promise.all(
    stretches.map(async (own) => {
      for (let item = next(own); item !== undefined; item = next(own)) await work(item);
    }),
  );
}
