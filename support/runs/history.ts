import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from '../host/errors.js';
import { ifPresent } from '../host/files.js';
import { askGit } from '../host/git.js';
import { STATE_FOLDER, stateDir } from '../host/state.js';
import { RECORD_FILE, RunFolder } from './folder.js';
import { RUN_FORMAT, type RunRecord } from './record.js';

const KEPT_RUNS = 20;
const LONGEST_RUN_MS = 6 * 60 * 60 * 1000;

export type RunStart = Pick<RunRecord, 'command'> & Partial<Pick<RunRecord, 'headed' | 'shard' | 'args'>>;

/** The record exists from the start with no exit status, so a killed run never reads as a pass. */
export async function startRun(root: string, start: RunStart): Promise<RunFolder> {
  const startedAt = new Date().toISOString();
  const id = `${startedAt.replace(/[-:.Z]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
  const run = new RunFolder(stateDir(root, 'runs', id));
  const commit = await headCommit(root);
  // Records get uploaded, so arguments that hold credentials or a query are not kept.
  const args = start.args?.some((arg) => /\/\/[^/]*@|\?.*=/.test(arg)) ? undefined : start.args;
  await run.markAsStartedHere();
  await run.write({
    version: RUN_FORMAT,
    id,
    startedAt,
    exitStatus: null,
    commit,
    headed: false,
    ...start,
    args,
    shots: [],
  });
  await dropOldRuns(root);
  return run;
}

async function headCommit(root: string): Promise<RunRecord['commit']> {
  const [id, refs, subject] = (await askGit(root, ['log', '-1', '--format=%H%n%D%n%s']))?.split('\n') ?? [];
  return id ? { id, branch: /HEAD -> ([^,]+)/.exec(refs ?? '')?.[1], subject: subject ?? '' } : undefined;
}

/** Newest first. An id starts with its time, so the names alone give the order. */
export async function listRuns(root: string): Promise<RunFolder[]> {
  const dir = path.join(root, STATE_FOLDER, 'runs');
  const ids = ((await ifPresent(readdir(dir))) ?? []).filter((id) => existsSync(path.join(dir, id, RECORD_FILE)));
  return ids
    .sort()
    .reverse()
    .map((id) => new RunFolder(path.join(dir, id)));
}

export async function findRun(root: string, id: string): Promise<RunFolder> {
  const runs = await listRuns(root);
  const run = runs.find(({ dir }) => path.basename(dir) === id);
  if (run) return run;
  const known = runs.slice(0, 5).map(({ dir }) => path.basename(dir));
  throw new Refusal(`There is no run "${id}".`, known.length > 0 ? `The latest are ${known.join(', ')}.` : undefined);
}

async function dropOldRuns(root: string): Promise<void> {
  for (const run of (await listRuns(root)).slice(KEPT_RUNS)) {
    const record = await run.read().catch(() => undefined);
    const touchedAt = (await ifPresent(stat(run.dir)))?.mtimeMs ?? 0;
    const mayBeRunning = record?.exitStatus === null && Date.now() - touchedAt < LONGEST_RUN_MS;
    if (!mayBeRunning) await rm(run.dir, { recursive: true, force: true });
  }
}
