import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { addTo } from './maps.js';

/** Lists the trees that a process belongs to, so that one which left its group and its parent is still found. */
export const TREE_VARIABLE = 'PAINTPROOF_TREE';

export interface ProcessTree {
  /** The warden, which leads the process group. It is not a member. */
  leader: number;
  marker: string;
}

/** The living processes that the tree's command started, at any depth. */
export function membersOf(tree: ProcessTree): number[] {
  const members = process.platform === 'linux' ? membersFromProc(tree) : membersOfGroup(tree.leader);
  return members.filter((pid) => pid !== tree.leader);
}

function membersFromProc({ leader, marker }: ProcessTree): number[] {
  const members = new Set<number>();
  const childrenOf = new Map<number, number[]>();
  for (const pid of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
    const stat = readProc(pid, 'stat');
    const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!state || state === 'Z') continue;
    addTo(childrenOf, Number(parent), pid);
    if (Number(group) === leader || readProc(pid, 'environ').includes(marker)) members.add(pid);
  }
  for (const pid of members) for (const child of childrenOf.get(pid) ?? []) members.add(child);
  return [...members];
}

function membersOfGroup(group: number): number[] {
  const { stdout } = spawnSync('/usr/bin/pgrep', ['-g', String(group)], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean).map(Number);
}

/** Empty for a process that has gone or is another user's. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}
