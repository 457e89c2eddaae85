import picomatch from 'picomatch';
import type { Goldens } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { sha256 } from '../host/files.js';
import { count } from '../host/text.js';
import type { RunFolder } from './folder.js';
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

/** A pattern is a shot's name, its name without `@width`, or a glob of either. */
export function selectShots({ shots }: RunRecord, patterns: string[]): ShotResult[] {
  const selected = patterns.flatMap((pattern) => {
    const namesOf = ({ name }: ShotResult): string[] => [name, name.replace(/@\d+$/, '')];
    const exact = shots.filter((shot) => namesOf(shot).includes(pattern.normalize()));
    const isMatch = picomatch(pattern || '/', { dot: true, basename: !pattern.includes('/') });
    const matching = exact.length > 0 ? exact : shots.filter((shot) => namesOf(shot).some((name) => isMatch(name)));
    const blocked = matching.find(({ outcome }) => outcome === 'unstable' || outcome === 'error');
    if (blocked && !matching.some(isApprovable)) {
      throw new Refusal(`${blocked.name} cannot be approved: its outcome is ${blocked.outcome}.`, blocked.message);
    }
    if (matching.length > 0) return matching.filter(isApprovable);
    const waiting = shots.filter(isApprovable).map(({ name }) => name);
    const hint = waiting.length > 0 ? `Waiting for approval: ${waiting.slice(0, 10).join(', ')}` : undefined;
    throw new Refusal(`No shot of this run matches "${pattern}".`, hint);
  });
  return [...new Set(selected)];
}

export interface Approval {
  root: string;
  goldens: Goldens;
  run: RunFolder;
  shots: ShotResult[];
}

/**
 * Stores the run's own bytes as the goldens. Every shot is checked before any is written, and one
 * that is already stored counts as done, so an interrupted approval can simply be repeated.
 */
export async function approveShots({ root, goldens, run, shots }: Approval, orphans: string[] = []): Promise<void> {
  const record = await run.read();
  refuseUnfit(record);
  await goldens.locked(async () => {
    const later = await laterShots(root, record);
    const toWrite: { name: string; actual: string }[] = [];
    for (const shot of shots) {
      const { name, images } = shot;
      if (!isApprovable(shot) || !images.actual) throw new Refusal(`${name} is ${shot.outcome}: nothing to approve.`);
      const stored = await goldens.readRaw(name).then((bytes) => bytes && sha256(bytes));
      if (stored === images.actual) continue;
      if (stored !== images.expected) {
        throw new Refusal(`The golden of ${name} has changed since this run.`, 'Run the check again, and review that.');
      }
      const newer = later.get(name);
      if (newer && newer.shot.images.actual !== images.actual) {
        throw new Refusal(`The newer run ${newer.runId} drew ${name} differently.`, 'Review and approve that run.');
      }
      await run.readImage(images.actual);
      toWrite.push({ name, actual: images.actual });
    }
    for (const { name, actual } of toWrite) await goldens.write(name, await run.readImage(actual));
    for (const name of orphans) await goldens.remove(name);
  });
}

function refuseUnfit({ id, headed, exitStatus, error }: RunRecord): void {
  if (headed) throw new Refusal(`Run ${id} was headed, so it yields no goldens.`, 'Run it again without HEADED.');
  if (exitStatus === null || error) throw new Refusal(`Run ${id} did not finish.`, 'Run it again, or wait for it.');
}

/** For each name, the newest drawing made after this run. */
async function laterShots(root: string, record: RunRecord): Promise<Map<string, { runId: string; shot: ShotResult }>> {
  const later = new Map<string, { runId: string; shot: ShotResult }>();
  for (const run of await listRuns(root)) {
    const other = await run.read().catch(() => undefined);
    if (!other || other.headed) continue;
    if (other.id === record.id || other.startedAt < record.startedAt) break;
    for (const shot of other.shots) {
      const wasDrawn = shot.outcome !== 'error' && shot.outcome !== 'skipped';
      if (wasDrawn && !later.has(shot.name)) later.set(shot.name, { runId: other.id, shot });
    }
  }
  return later;
}

/** Refuses unless the run saw everything, and nothing of it would still fail once `approving` is stored. */
export async function prunableOrphans({ root, goldens, run, shots: approving }: Approval): Promise<string[]> {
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
    const stored = await goldens.readRaw(name);
    if (!stored || sha256(stored) !== images.actual) failing.push(name);
  }
  if (failing.length > 0) {
    throw new Refusal(
      `Nothing is pruned while ${count(failing.length, 'shot')} of the run still fail, such as ${failing[0]}.`,
      'Approve or mend them first.',
    );
  }
  const later = await laterShots(root, record);
  return record.orphans.filter((name) => !later.has(name));
}
