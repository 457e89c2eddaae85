import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../host/errors.js';
import { writeJson } from '../host/files.js';
import { stateDir } from '../host/state.js';
import type { AccountedSkip } from '../skips/account.js';
import type { LocatedError } from './locate.js';
import type { Override } from './override.js';
import type { Subject } from './subject.js';

const KEPT_RUNS = 20;

export interface Drift {
  kind: 'stale' | 'hand-edited' | 'missing' | 'unexpected' | 'different' | 'undeclared copy';
  path: string;
  /** The file that it differs from, or is a copy of. */
  other?: string;
}

export interface LaneResult {
  name: string;
  /** `blocked` is a failure: a lane that it needs did not pass. */
  outcome: 'passed' | 'failed' | 'blocked' | 'skipped';
  reason?: string;
  durationMs: number;
  command?: string;
  /** The command's own. `null` when a signal ended it. */
  exitStatus?: number | null;
  log?: string;
  errors?: LocatedError[];
  /** The end of the output of a lane that failed. */
  output?: string;
  drift?: Drift[];
  fix?: string;
  skips?: AccountedSkip[];
}

export interface Verdict {
  lanes: LaneResult[];
  /** The config's lanes that this run left out. */
  notRun: string[];
  notes: string[];
  remembered: boolean;
}

export interface Summary extends Verdict {
  version: 1;
  ok: boolean;
  /** `null` while it runs, and after SIGKILL. */
  exitStatus: number | null;
  error?: string;
  subject: Subject;
  overrides: Override[];
  startedAt: string;
  durationMs: number;
  folder: string;
}

export function hasFailed({ outcome }: LaneResult): boolean {
  return outcome === 'failed' || outcome === 'blocked';
}

export function isPass(lanes: LaneResult[]): boolean {
  return !lanes.some(hasFailed) && lanes.some(({ outcome }) => outcome === 'passed');
}

/** Gives `work` a folder for its logs, and leaves there a `summary.json` with the status that the gate ends with. */
export async function recordRun(
  root: string,
  start: Pick<Summary, 'subject' | 'overrides'>,
  work: (folder: string) => Promise<Verdict>,
): Promise<Summary> {
  const startedAt = new Date().toISOString();
  const folder = stateDir(root, 'gate', 'runs', `${startedAt.replace(/\W/g, '')}-${randomBytes(2).toString('hex')}`);
  const file = path.join(folder, 'summary.json');
  const summary = (exitStatus: number | null, more: Partial<Summary> = {}): Summary => {
    const durationMs = Date.now() - Date.parse(startedAt);
    const verdict = { lanes: [], notRun: [], notes: [], remembered: false, ...more };
    return { version: 1, ok: exitStatus === 0, exitStatus, ...start, startedAt, durationMs, folder, ...verdict };
  };
  const onExit = (status: number): void => writeFileSync(file, JSON.stringify(summary(status || 2), null, 2));

  await writeJson(file, summary(null));
  await dropOldRuns(path.dirname(folder));
  process.once('exit', onExit);
  try {
    const verdict = await work(folder);
    const finished = summary(isPass(verdict.lanes) ? 0 : 1, verdict);
    await writeJson(file, finished);
    return finished;
  } catch (error) {
    await writeJson(file, summary(2, { error: messageOf(error) }));
    throw error;
  } finally {
    process.off('exit', onExit);
  }
}

async function dropOldRuns(dir: string): Promise<void> {
  const old = (await readdir(dir)).sort().slice(0, -KEPT_RUNS);
  for (const id of old) await rm(path.join(dir, id), { recursive: true, force: true });
}
