import type { Cause, ShotResult } from './record.js';

/** One edit, and the shots that it changed. */
export interface CauseGroup {
  id: string;
  cause: Cause;
  shots: ShotResult[];
  /** The shots that this edit alone explains: all that approving the group may store. */
  explained: ShotResult[];
}

/** The group with the most shots comes first. */
export function groupByCause(shots: ShotResult[]): CauseGroup[] {
  const groups = new Map<string, CauseGroup>();
  for (const shot of shots.filter(({ outcome }) => outcome === 'changed')) {
    for (const cause of shot.causes) {
      const group = groups.get(cause.group) ?? { id: cause.group, cause, shots: [], explained: [] };
      groups.set(group.id, group);
      if (group.shots.at(-1) === shot) continue;
      group.shots.push(shot);
      if (isExplainedBy(shot, [group.id])) group.explained.push(shot);
    }
  }
  return [...groups.values()].sort((a, b) => b.shots.length - a.shots.length);
}

/** Every changed pixel of the shot comes from one of these edits. */
export function isExplainedBy({ outcome, causes }: ShotResult, ids: string[]): boolean {
  const isCovered = ({ kind, group }: Cause): boolean => kind !== 'unexplained' && ids.includes(group);
  return outcome === 'changed' && causes.length > 0 && causes.every(isCovered);
}
