import picomatch from 'picomatch';
import { Refusal } from '../host/errors.js';
import { type Decision, Decisions } from './decisions.js';
import { describeCause } from './describe-cause.js';
import { groupByCause, isExplainedBy } from './groups.js';
import type { RunRecord, ShotResult } from './record.js';
import { isApprovable, isFaulty } from './record.js';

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
  const failed = shots.filter(isFaulty);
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

/** A pattern is a shot's name, its name without `@width`, or a glob of either. */
function selectShots({ shots }: RunRecord, patterns: string[]): ShotResult[] {
  const selected = patterns.flatMap((pattern) => {
    const namesOf = ({ name }: ShotResult): string[] => [name, name.replace(/@\d+$/, '')];
    const exact = shots.filter((shot) => namesOf(shot).includes(pattern.normalize()));
    const isMatch = picomatch(pattern || '/', { dot: true, basename: !pattern.includes('/') });
    const matching = exact.length > 0 ? exact : shots.filter((shot) => namesOf(shot).some((name) => isMatch(name)));
    const blocked = matching.find(isFaulty);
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

/** What `--all` stands for: the new and changed shots, apart from those that a reviewer rejected. */
async function allButRejected(root: string, record: RunRecord): Promise<{ shots: ShotResult[]; rejected: Decision[] }> {
  const decisions = await Decisions.read(root);
  const approvable = record.shots.filter(isApprovable);
  return {
    shots: approvable.filter((shot) => decisions.onShot(shot)?.verdict !== 'rejected'),
    rejected: approvable
      .flatMap((shot) => decisions.onShot(shot) ?? [])
      .filter(({ verdict }) => verdict === 'rejected'),
  };
}
