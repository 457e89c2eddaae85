import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { baselineFile, readKnownFaults } from '../audit/known.js';
import { noteMended, readOutcome } from '../audit/outcome.js';
import { loadConfig } from '../config/load.js';
import { goldensOf } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { addTo } from '../host/maps.js';
import type { RunFolder } from '../runs/folder.js';
import { startRun } from '../runs/history.js';
import { importRuns } from '../runs/import.js';
import { oneShotPerGolden } from '../runs/reconcile.js';
import { isFaulty, isPassing, type RunRecord } from '../runs/record.js';
import { type Counts, VERDICT, type VerdictEntry, verdictEntrySchema } from '../runs/verdict-entry.js';
import { refuseUnlessWhole } from './shard-set.js';

interface ShardRun {
  folder: RunFolder;
  record: RunRecord;
}

export interface Merged {
  run: RunFolder;
  record: RunRecord;
  /** For a run of specs. */
  counts?: Counts;
  /** The shards that failed, as `2/4`. */
  failedShards: string[];
}

/** Joins the sharded runs in these folders or zips: one new run for each command that they hold. */
export async function mergeShards(root: string, sources: string[]): Promise<Merged[]> {
  const byCommand = new Map<RunRecord['command'], ShardRun[]>();
  for (const folder of (await Promise.all(sources.map(importRuns))).flat()) {
    const record = await folder.read();
    if (record.shard) addTo(byCommand, record.command, { folder, record });
  }
  if (byCommand.size === 0) throw new Refusal('None of these runs is a shard.', 'Run each with --shard I/N.');
  for (const [command, shards] of byCommand)
    refuseUnlessWhole(
      command,
      shards.map(({ record }) => record),
    );
  const merged: Merged[] = [];
  for (const [command, shards] of byCommand) merged.push(await join(root, command, shards));
  return merged;
}

async function join(root: string, command: RunRecord['command'], shards: ShardRun[]): Promise<Merged> {
  const records = shards.map(({ record }) => record);
  const run = await startRun(root, { command, headed: records.some(({ headed }) => headed) });
  const checkout = (await run.read()).commit;
  for (const source of shards.flatMap(({ folder }) =>
    ['images', 'entries'].map((part) => path.join(folder.dir, part)),
  )) {
    if (existsSync(source)) await cp(source, path.join(run.dir, path.basename(source)), { recursive: true });
  }

  const { commit, renderer, goldenSet, against } = records.find((record) => record.renderer) ?? records[0] ?? {};
  const shots = oneShotPerGolden(records.flatMap((record) => record.shots));
  const failedShards = records.flatMap(({ shard, exitStatus }) =>
    exitStatus ? `${shard?.index}/${shard?.total}` : [],
  );
  const verdicts = await run.entries(VERDICT, verdictEntrySchema);
  const isCurrent = checkout?.id === commit?.id;
  const isStale = command === 'audit' && isCurrent && (await hasStaleBaseline(root, run, verdicts));
  const hasPassed = failedShards.length === 0 && shots.every(isPassing) && !isStale;

  // A failed spec may have stopped short of its later shots. A failed check has not.
  const isSound = command === 'check' ? !shots.some(isFaulty) : hasPassed;
  const sawEverything = verdicts.length === shards.length && verdicts.every(({ isWhole }) => isWhole);
  const drewEverything = shots.length > 0 && shots.every(({ outcome }) => outcome !== 'skipped');
  const mayJudgeOrphans = isSound && sawEverything && drewEverything && !against && isCurrent;
  const orphans = mayJudgeOrphans
    ? await goldensOf(root, { goldenSet }).orphans(
        command === 'check' ? 'check' : 'test',
        shots.map(({ name }) => name),
      )
    : undefined;

  const record = await run.finish({
    commit,
    renderer,
    goldenSet,
    against,
    shots,
    orphans,
    exitStatus: hasPassed ? 0 : 1,
  });
  return { run, record, failedShards: failedShards.sort(), counts: totalOf(verdicts) };
}

/** No shard can tell a mended fault from one on another shard's page. A run with `--widths` leaves no verdict. */
async function hasStaleBaseline(root: string, run: RunFolder, verdicts: VerdictEntry[]): Promise<boolean> {
  if (verdicts.length === 0) return false;
  const known = await readKnownFaults(baselineFile(root, (await loadConfig(root)).audit));
  await noteMended(run, { known, isWhole: verdicts.every(({ isWhole }) => isWhole) });
  return (await readOutcome(run)).mended.length > 0;
}

function totalOf(verdicts: VerdictEntry[]): Counts | undefined {
  const counts = verdicts.flatMap((verdict) => verdict.counts ?? []);
  const sum = (key: keyof Counts): number => counts.reduce((total, each) => total + each[key], 0);
  return counts.length > 0 ? { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') } : undefined;
}
