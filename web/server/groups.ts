import { sha256 } from '../../support/host/files.js';
import type { Cause, ShotResult } from '../../support/runs/record.js';
import type { Group, GroupCause, ListedOutcome, ListedShot } from './api.js';

/** In the order in which a run shows them. */
const TITLES: Record<ListedOutcome, string> = {
  changed: 'Changed, cause unknown',
  new: 'New',
  unstable: 'Unstable',
  error: 'Failed',
  orphaned: 'Orphaned',
  skipped: 'Not compared',
  same: 'Unchanged',
};
const ORDER = Object.keys(TITLES);

/**
 * A shot with two edits is in the group of that pair and in neither edit's own, so approving a group
 * never stores a change that its heading does not name.
 */
export function groupShots(shots: { listed: ListedShot; causes: ShotResult['causes'] }[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { listed, causes: all } of shots) {
    const { outcome } = listed;
    const causes = outcome === 'changed' ? distinctEdits(all) : [];
    const edits = JSON.stringify(causes.map(({ group }) => group).sort());
    const id = causes.length > 0 ? sha256(edits).slice(0, 12) : outcome;
    const group = groups.get(id) ?? { id, outcome, title: titleOf(causes) ?? TITLES[outcome], causes, shots: [] };
    groups.set(id, group);
    group.shots.push(listed);
  }
  const rank = ({ outcome, causes }: Group): number => (causes.length > 0 ? -1 : ORDER.indexOf(outcome));
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.shots.length - a.shots.length);
}

/** All that is unexplained counts as one edit, listed last. Alone, it is no cause at all. */
function distinctEdits(causes: Cause[]): GroupCause[] {
  const edits = new Map<string, GroupCause>();
  for (const { boxes, pixels, ...cause } of causes) {
    if (cause.kind !== 'unexplained' && !edits.has(cause.group)) edits.set(cause.group, cause);
  }
  const isPartlyExplained = edits.size > 0 && causes.some(({ kind }) => kind === 'unexplained');
  return [...edits.values(), ...(isPartlyExplained ? [{ kind: 'unexplained', group: 'unexplained' } as const] : [])];
}

function titleOf([first, ...others]: GroupCause[]): string | undefined {
  if (!first) return undefined;
  const { kind, selector, property } = first;
  const name = [kind === 'style' && property ? property : kind, selector?.split(' > ').at(-1)]
    .filter(Boolean)
    .join(' · ');
  return others.length > 0 ? `${name} + ${others.length} more` : name;
}
