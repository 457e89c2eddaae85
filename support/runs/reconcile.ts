import { caseClash, caseKey } from '../goldens/names.js';
import { byShotName, isFaulty, isPassing, type ShotResult } from './record.js';

/** One result for each golden, by name. Where several tests took the same one, a pass never hides a failure. */
export function oneShotPerGolden(shots: Iterable<ShotResult>): ShotResult[] {
  const byName = new Map<string, ShotResult>();
  for (const shot of shots) {
    const other = byName.get(caseKey(shot.name));
    byName.set(caseKey(shot.name), other ? reconcile(other, shot) : shot);
  }
  return [...byName.values()].sort(byShotName);
}

function reconcile(first: ShotResult, second: ShotResult): ShotResult {
  const clash = (message: string): ShotResult => ({ ...first, outcome: 'error', message });
  if (first.name !== second.name) return clash(caseClash(first.name, second.name).message);
  if (isFaulty(first) || second.outcome === 'skipped') return first;
  if (isFaulty(second) || first.outcome === 'skipped') return second;
  if (isPassing(first) === isPassing(second) && first.images.actual === second.images.actual) return first;
  return clash(`"${first.test}" and "${second.test}" share this name but draw different images.\nRename one of them.`);
}
