import { Refusal } from '../host/errors.js';
import { allButRejected, selectShots } from './approve.js';
import { describeCause } from './describe-cause.js';
import { groupByCause, isExplainedBy } from './groups.js';
import type { RunRecord, ShotResult } from './record.js';

export interface Choice {
  shots: ShotResult[];
  /** Shots that the request might have been thought to cover, and does not. */
  left: { name: string; why: string; detail?: string }[];
}

/** The shots that an `approve` command stands for. Only naming a shot overrides a reviewer's rejection. */
export async function choose(
  root: string,
  record: RunRecord,
  { names, groups, all }: { names: string[]; groups?: string[]; all?: boolean },
): Promise<Choice> {
  if (!all && !groups) return { shots: selectShots(record, names), left: [] };
  const wanted = groups ? explainedBy(record, groups) : everything(record);
  const { shots, rejected } = await allButRejected(root, { ...record, shots: wanted.shots });
  const spared = rejected.map(({ name, reason }) => ({ name, why: 'rejected', detail: reason }));
  return { shots, left: [...wanted.left, ...spared] };
}

function everything({ shots }: RunRecord): Choice {
  const failed = shots.filter(({ outcome }) => outcome === 'unstable' || outcome === 'error');
  return { shots, left: failed.map(({ name, outcome }) => ({ name, why: outcome })) };
}

function explainedBy({ shots }: RunRecord, ids: string[]): Choice {
  const known = groupByCause(shots);
  const unknown = ids.find((id) => !known.some((group) => group.id === id));
  if (unknown !== undefined) {
    const hints = known.slice(0, 10).map(({ id, cause }) => `  ${id}  ${describeCause(cause)}`);
    throw new Refusal(
      `This run has no group "${unknown}".`,
      hints.length > 0 ? `It has:\n${hints.join('\n')}` : undefined,
    );
  }
  const touched = shots.filter(({ causes }) => causes.some(({ group }) => ids.includes(group)));
  const left = touched.flatMap(({ name, causes }) => {
    const other = causes.find(({ kind, group }) => kind === 'unexplained' || !ids.includes(group));
    return other ? [{ name, why: 'another cause', detail: describeCause(other) }] : [];
  });
  return { shots: touched.filter((shot) => isExplainedBy(shot, ids)), left };
}
