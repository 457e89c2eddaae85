import { isDeepStrictEqual } from 'node:util';
import type { Goldens } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { count } from '../host/text.js';
import { type Decided, Decisions } from './decisions.js';
import type { RunFolder } from './folder.js';
import { readConfined, readWholePng, removeDrafts, storedId } from './golden-files.js';
import { listRuns } from './history.js';
import { isApprovable, type RunRecord, type ShotResult } from './record.js';

/** The newest run that took shots, or set out to. An older one is never approved in its place. */
export async function lastRunWithShots(root: string): Promise<RunFolder> {
  for (const run of await listRuns(root)) {
    const { command, shots, exitStatus } = await run.read();
    if (command === 'check' || shots.length > 0 || (command === 'test' && exitStatus === null)) return run;
  }
  throw new Refusal('There is no run to approve.', 'Run `paintproof check` or `paintproof test` first.');
}

export interface Approval {
  root: string;
  goldens: Goldens;
  run: RunFolder;
  shots: ShotResult[];
  reason?: string;
  /** The shots were not named one by one, so a rejection made since they were chosen stops the approval. */
  sparesRejected?: boolean;
}

/**
 * Stores the run's own bytes as the goldens. Every shot is checked before any is written, and one
 * that is already stored counts as done, so an interrupted approval can simply be repeated.
 */
export function approveShots(approval: Approval, orphans: string[] = []): Promise<void> {
  return approval.goldens.locked(() => approveLocked(approval, orphans));
}

/** `approveShots` for a caller that holds the goldens' lock. */
export async function approveLocked(approval: Approval, orphans: string[]): Promise<void> {
  const { root, goldens, run, shots, reason, sparesRejected } = approval;
  const decisions = await Decisions.read(root);
  const rejected = sparesRejected && shots.find((shot) => decisions.onShot(shot)?.verdict === 'rejected');
  if (rejected) throw new Refusal(`A reviewer has just rejected ${rejected.name}.`, 'Run the command again.');
  const toWrite = await unstoredCandidates(approval);

  const decided = shots.map(({ name, images }): Decided => ({ name, image: images.actual ?? '', isOrphan: false }));
  for (const name of orphans) {
    const golden = await readConfined(goldens, name);
    if (golden) decided.push({ name, image: await run.addImage(golden), isOrphan: true });
  }
  await decisions.record(decided, 'approved', reason);
  await removeDrafts(goldens);
  for (const { name, actual } of toWrite) {
    // An undo needs the replaced bytes, which a run that redrew its goldens does not hold yet.
    const replaced = await goldens.readRaw(name);
    if (replaced) await run.addImage(replaced);
    await goldens.write(name, await run.readImage(actual));
  }
  for (const name of orphans) await goldens.remove(name);
}

async function unstoredCandidates({
  root,
  goldens,
  run,
  shots,
}: Approval): Promise<{ name: string; actual: string }[]> {
  const record = await run.read();
  refuseUnfit(record);
  const later = await laterShots(root, run, record);
  const candidates: { name: string; actual: string }[] = [];
  for (const shot of shots) {
    const { name, images } = shot;
    if (!isApprovable(shot) || !images.actual) throw new Refusal(`${name} is ${shot.outcome}: nothing to approve.`);
    const stored = await storedId(goldens, name);
    if (stored === images.actual) continue;
    if (stored !== replacedGolden(shot)) {
      throw new Refusal(`The golden of ${name} has changed since this run.`, 'Run the check again, and review that.');
    }
    const newer = later.get(name);
    if (newer && newer.shot.images.actual !== images.actual) {
      throw new Refusal(`The newer run ${newer.runId} drew ${name} differently.`, 'Review and approve that run.');
    }
    await readWholePng(run, images.actual, name);
    candidates.push({ name, actual: images.actual });
  }
  return candidates;
}

/** The id of the golden that the shot's run found, and that its approval replaces. */
export function replacedGolden({ redrawn, images }: ShotResult): string | undefined {
  return redrawn?.golden ?? images.expected;
}

function refuseUnfit({ id, headed, exitStatus, error, against }: RunRecord): void {
  if (against) {
    throw new Refusal(
      `Run ${id} was compared with ${against.rev}, not with the goldens, so it cannot tell which of them should change.`,
      'Run it without --against, and approve that run.',
    );
  }
  if (headed) throw new Refusal(`Run ${id} was headed, so it yields no goldens.`, 'Run it again without HEADED.');
  if (exitStatus === null || error) throw new Refusal(`Run ${id} did not finish.`, 'Run it again, or wait for it.');
}

type LaterShots = Map<string, { runId: string; shot: ShotResult }>;

/** For each name, the newest drawing made after this run. A run from elsewhere yields only to its own renderer. */
async function laterShots(root: string, run: RunFolder, record: RunRecord): Promise<LaterShots> {
  const later: LaterShots = new Map();
  const isFromElsewhere = !(await run.wasStartedHere());
  for (const keptRun of await listRuns(root)) {
    if (keptRun.dir === run.dir) break;
    const other = await keptRun.read().catch(() => undefined);
    if (!other || other.headed || other.against || other.goldenSet !== record.goldenSet) continue;
    if (other.id === record.id || other.startedAt < record.startedAt) break;
    if (isFromElsewhere && !isDeepStrictEqual(other.renderer, record.renderer)) continue;
    for (const shot of other.shots) {
      const wasDrawn = shot.outcome !== 'error' && shot.outcome !== 'skipped';
      if (wasDrawn && !later.has(shot.name)) later.set(shot.name, { runId: other.id, shot });
    }
  }
  return later;
}

/** What `--prune` stands for: the unused goldens, apart from those that a reviewer chose to keep. */
export async function prunableOrphans(approval: Approval): Promise<string[]> {
  const decisions = await Decisions.read(approval.root);
  return (await unusedGoldens(approval)).filter((name) => decisions.onOrphan(name)?.verdict !== 'rejected');
}

/** Refuses unless the run saw everything, and nothing of it would still fail once `approving` is stored. */
export async function unusedGoldens({ root, goldens, run, shots: approving }: Approval): Promise<string[]> {
  const record = await run.read();
  refuseUnfit(record);
  if (!record.orphans) {
    throw new Refusal(
      'A filtered, sharded or failed run cannot tell which goldens are unused.',
      'Prune after a full run.',
    );
  }
  const settled = new Set(approving.map(({ name }) => name));
  const failing: string[] = [];
  for (const { name, outcome, images } of record.shots) {
    if (outcome === 'same' || settled.has(name)) continue;
    const stored = await storedId(goldens, name);
    if (!stored || stored !== images.actual) failing.push(name);
  }
  if (failing.length > 0) {
    throw new Refusal(
      `Nothing is pruned while ${count(failing.length, 'shot')} of the run still fail, such as ${failing[0]}.`,
      'Approve or mend them first.',
    );
  }
  const later = await laterShots(root, run, record);
  return record.orphans.filter((name) => !later.has(name));
}
