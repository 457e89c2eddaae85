import { spawnSync } from 'node:child_process';
import { duration } from '../../support/host/text.js';

/** One line of a benchmark's table. A benchmark is a `NAME.bench.ts` whose default export returns these. */
export interface Figure {
  what: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export interface Timed {
  ms: number;
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Wall time of a Node script, from its spawn to its exit. */
export function timeNode(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): Timed {
  const startedAt = performance.now();
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { ms: performance.now() - startedAt, status, stdout, stderr };
}

export const TURNS = 3;

/** Each contender's results. They take turns, since a shared machine's speed drifts. */
export function inTurns<Result>(contenders: (() => Result)[]): Result[][] {
  const turns = Array.from({ length: TURNS }, () => contenders.map((run) => run()));
  return contenders.map((_, at) => turns.map((turn) => turn[at] as Result));
}

export function speedUp(what: string, ratio: number, target: number): Figure {
  const roundedDown = Math.floor(ratio * 100) / 100;
  return { what, measured: `${roundedDown}x faster`, target: `${target}x`, met: ratio >= target };
}

/** The median of these times, against a limit. */
export function under(what: string, times: number[], limitMs: number): Figure {
  const ms = median(times);
  return { what, measured: duration(ms), target: `under ${duration(limitMs)}`, met: ms < limitMs };
}
