import path from 'node:path';
import { sha256 } from '../host/files.js';
import { shellQuote } from '../host/process.js';
import { count } from '../host/text.js';
import type { Workspace } from '../host/workspace.js';
import { projectFiles } from '../host/workspace.js';
import type { Lane } from './plan.js';
import type { Drift, LaneResult } from './record.js';
import { digestOf, withoutExempt } from './regenerate.js';

const EMPTY = sha256('');

export async function checkIdentical(
  lane: Lane,
  workspace: Workspace,
): Promise<Pick<LaneResult, 'reason' | 'drift' | 'fix'>> {
  const groups = lane.identical ?? [];
  const watched = projectFiles(workspace).filter(withoutExempt(lane.watch ?? [], lane));
  if (lane.watch && watched.length === 0) return { reason: '`watch` matches no file' };
  const digests = new Map<string, string | undefined>();
  for (const file of new Set([...groups.flat(), ...watched]))
    digests.set(file, await digestOf(path.join(workspace.root, file)));

  const drift = [...groups.flatMap((group) => driftIn(group, digests)), ...undeclaredCopies(groups, digests)];
  if (drift.length === 0) return {};
  const fixes = drift.map(({ kind, path: file, other }) => {
    if (kind === 'undeclared copy') return `delete ${file}, or add it to \`identical\``;
    return other ? `cp ${shellQuote(`./${other}`)} ${shellQuote(`./${file}`)}` : `take ${file} out of \`identical\``;
  });
  return { reason: `${count(drift.length, 'file')} out of step`, drift, fix: fixes.join('\n') };
}

function driftIn([original = '', ...copies]: string[], digests: Map<string, string | undefined>): Drift[] {
  if (!digests.get(original)) return [{ kind: 'missing', path: original }];
  return copies
    .filter((copy) => digests.get(copy) !== digests.get(original))
    .map((copy) => ({ kind: digests.get(copy) ? 'different' : 'missing', path: copy, other: original }));
}

/** Empty files and links are alike without being copies. */
function undeclaredCopies(groups: string[][], digests: Map<string, string | undefined>): Drift[] {
  const declared = new Set(groups.flat());
  const firstWith = new Map<string, string>();
  const copies: Drift[] = [];
  for (const [file, digest] of digests) {
    if (!digest || digest === EMPTY || digest.startsWith('link ')) continue;
    const other = firstWith.get(digest);
    if (!other) firstWith.set(digest, file);
    else if (!declared.has(file)) copies.push({ kind: 'undeclared copy', path: file, other });
  }
  return copies;
}
