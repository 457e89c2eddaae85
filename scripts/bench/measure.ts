import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { distFile } from '../../support/host/installation.js';
import { scratchDir } from '../../support/host/scratch.js';
import { REPO } from './corpus.js';

/** One line of a benchmark's table. A benchmark is a `NAME.bench.ts` whose default export returns these. */
export interface Figure {
  what: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export const CLI = distFile('cli.js');
export const PLAYWRIGHT = path.join(REPO, 'node_modules/@playwright/test/cli.js');

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** A temporary project with this checkout installed and these files in it. */
export function benchProject(files: Record<string, string>): string {
  const dir = scratchDir('project');
  for (const [name, content] of Object.entries({ 'package.json': '{ "type": "module" }', ...files })) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
  }
  mkdirSync(path.join(dir, 'node_modules/@playwright'), { recursive: true });
  symlinkSync(REPO, path.join(dir, 'node_modules/paintproof'));
  symlinkSync(path.dirname(PLAYWRIGHT), path.join(dir, 'node_modules/@playwright/test'));
  return dir;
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

export function speedUp(what: string, ratio: number, target: number): Figure {
  return { what, measured: `${ratio.toFixed(1)}x faster`, target: `${target}x`, met: ratio >= target };
}
