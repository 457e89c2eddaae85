import type { Lane } from './plan.js';

/** Such a lane deletes or compares committed files, so no other may run beside it. */
export function runsAlone(lane: Lane): boolean {
  return Boolean(lane.regenerates ?? lane.identical);
}

/** Starts each lane in order once those it needs have ended. Results come in the lanes' order. */
export async function schedule<Result>(
  lanes: Lane[],
  limit: number,
  run: (lane: Lane, needed: Result[]) => Promise<Result>,
): Promise<Result[]> {
  const results = new Map<string, Result>();
  const resultsOf = (names: string[]): Result[] => names.flatMap((name) => results.get(name) ?? []);
  const waiting = new Set(lanes);
  const running = new Map<Lane, Promise<unknown>>();
  const canStart = (lane: Lane): boolean =>
    lane.needs.every((name) => results.has(name)) &&
    (running.size === 0 || (running.size < limit && ![lane, ...running.keys()].some(runsAlone)));

  while (waiting.size + running.size > 0) {
    const lane = [...waiting].find(canStart);
    if (!lane) {
      await Promise.race(running.values());
      continue;
    }
    waiting.delete(lane);
    const end = (result: Result): unknown => [results.set(lane.name, result), running.delete(lane)];
    running.set(lane, run(lane, resultsOf(lane.needs)).then(end));
  }
  return resultsOf(lanes.map(({ name }) => name));
}
