import { Decisions } from '../../support/runs/decisions.js';
import type { Outcome, ShotResult } from '../../support/runs/record.js';
import type { History } from './api.js';
import type { Library, OpenRun } from './library.js';

/** The outcomes of the run's shots in every run that took one of them. */
export async function historyOf(library: Library, run: OpenRun): Promise<History> {
  const decisions = await Decisions.read(run.root);
  const runs = (await library.all()).runs
    .map(({ id, record }) => ({ id, record, shots: new Map(record.shots.map((shot) => [shot.name, shot])) }))
    .filter(({ id, record }) => id === run.id || !record.against)
    .filter(({ shots }) => run.record.shots.some(({ name }) => shots.has(name)))
    .reverse();
  const wasApproved = (shot: ShotResult): boolean => decisions.onShot(shot)?.verdict === 'approved';
  return {
    runs: runs.map(({ id, record }) => ({ id, startedAt: record.startedAt })),
    shots: run.record.shots.map(({ name }) => {
      const taken = runs.map(({ shots }) => shots.get(name));
      const unapproved = taken.flatMap((shot) => (shot && !wasApproved(shot) ? shot.outcome : []));
      return { name, outcomes: taken.map((shot) => shot?.outcome ?? null), isFlaky: isFlaky(unapproved) };
    }),
  };
}

/** One return to the golden is a fault that someone mended. A second is a pattern. */
export function isFlaky(outcomes: Outcome[]): boolean {
  const compared = outcomes.filter((outcome) => outcome !== 'skipped' && outcome !== 'new');
  const returns = compared.filter((outcome, at) => outcome === 'same' && at > 0 && compared[at - 1] !== 'same');
  return outcomes.includes('unstable') || returns.length >= 2;
}
