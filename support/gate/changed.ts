import path from 'node:path';
import { Refusal } from '../host/errors.js';
import { records } from '../host/git.js';
import { isLockfile } from '../host/packages.js';
import { shellQuote } from '../host/process.js';
import { gitIn, type Snapshot } from '../host/snapshot.js';
import { matcher } from './globs.js';
import type { Lane } from './plan.js';

export interface Diff {
  /** The commit where the snapshot left the main branch. */
  base: string;
  /** From the project's folder. A renamed file is there under both names. */
  files: string[];
  deleted: string[];
}

const SPEC_FILES = ['**/*.{spec,test}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'];
const PLAIN_PLAYWRIGHT = /^(npx )?(paintproof|playwright) test(?!.*(--only-changed| -- ))( [^;&|<>#\n]*)?$/;

export async function diffFrom(main: string, snapshot: Snapshot): Promise<Diff> {
  const base = await gitIn(snapshot, ['merge-base', '--end-of-options', main, snapshot.commit]).catch(() => {
    throw new Refusal(`No commit is shared with ${main}.`, 'Fetch that branch with its history, or set gate.main.');
  });
  const list = async (...filter: string[]): Promise<string[]> =>
    records(await gitIn(snapshot, ['diff-tree', '-r', '-z', '--name-only', ...filter, base, snapshot.commit])).map(
      (file) => path.relative(snapshot.repository.prefix, file),
    );
  const [files, deleted] = await Promise.all([list(), list('--diff-filter=D')]);
  return { base, files, deleted };
}

/**
 * The lanes that the diff reaches, by their own inputs or through a lane that they need.
 * One that only its specs reach gets the narrower command, unless another lane needs all of its work.
 */
export function reachedLanes(lanes: Lane[], diff: Diff): Lane[] {
  const reachesAll = diff.files.some((file) => /^paintproof\.config\.\w+$/.test(file) || isLockfile(file));
  const reached = new Map<string, Lane>();
  for (const lane of lanes) {
    const files = diff.files.filter(reaches(lane));
    const isNeeded = lanes.some(({ needs }) => needs.includes(lane.name));
    if (reachesAll || lane.needs.some((name) => reached.has(name))) reached.set(lane.name, lane);
    else if (files.length > 0) reached.set(lane.name, isNeeded ? lane : narrowed(lane, files, diff));
  }
  return [...reached.values()];
}

function reaches({ inputs, regenerates = [], watch = [], identical = [], changed }: Lane): (file: string) => boolean {
  if (!inputs) return () => true;
  const matchers = [inputs, regenerates, watch, changed?.files ?? []].map(matcher);
  return (file) => matchers.some((matches) => matches(file)) || identical.flat().includes(file);
}

/** Any other file may be part of the app, which reaches every spec without being imported by one. */
function narrowed(lane: Lane, files: string[], { base, deleted }: Diff): Lane {
  const isPlaywright = !lane.regenerates && PLAIN_PLAYWRIGHT.test(lane.run ?? '');
  const specs = lane.changed?.files ?? (isPlaywright ? SPEC_FILES : []);
  if (!files.every(matcher(specs)) || files.some((file) => deleted.includes(file))) return lane;
  if (!lane.changed) {
    const run = `${lane.run} --only-changed=${base}`;
    return { ...lane, run, listTests: `${run.replace('paintproof', 'playwright')} --list --reporter=list` };
  }
  const words = files.map((file) => shellQuote(file.startsWith('-') ? `./${file}` : file)).join(' ');
  return { ...lane, run: lane.changed.run.replaceAll('{base}', base).replaceAll('{files}', () => words) };
}
