import { existsSync } from 'node:fs';
import { cp, lstat, readFile, readlink, rm } from 'node:fs/promises';
import path from 'node:path';
import { ifPresent, sha256 } from '../host/files.js';
import { git, records } from '../host/git.js';
import type { Workspace } from '../host/workspace.js';
import { projectFiles } from '../host/workspace.js';
import { matcher } from './globs.js';
import { handEdited } from './hand-edits.js';
import type { Lane } from './plan.js';
import type { Drift } from './record.js';

/** A symbolic link is its target's name, and a submodule has no bytes. */
export async function digestOf(file: string): Promise<string | undefined> {
  const found = await ifPresent(lstat(file));
  if (found?.isSymbolicLink()) return `link ${await readlink(file)}`;
  return found?.isFile() ? sha256(await readFile(file)) : undefined;
}

export function withoutExempt(globs: string[], { exempt }: Lane): (file: string) => boolean {
  const [isListed, isExempt] = [matcher(globs), matcher(Object.keys(exempt))];
  return (file) => isListed(file) && !isExempt(file);
}

export interface Regenerated {
  drift: Drift[];
  written: number;
}

/** Deletes the lane's files from the workspace. Call the result after the generator, to compare what it wrote. */
export async function deleteGenerated(lane: Lane, workspace: Workspace): Promise<() => Promise<Regenerated>> {
  const { root } = workspace;
  const isGenerated = withoutExempt(lane.regenerates ?? [], lane);
  const untracked = async (): Promise<string[]> =>
    records(await git(root, ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules'])).filter(
      isGenerated,
    );
  const committed = new Map<string, string>();
  for (const file of projectFiles(workspace).filter(isGenerated)) {
    const digest = await digestOf(path.join(root, file));
    if (digest) committed.set(file, digest);
  }
  for (const file of [...committed.keys(), ...(await untracked())]) await rm(path.join(root, file));

  return async () => {
    const [missing, different]: [string[], string[]] = [[], []];
    for (const [file, before] of committed) {
      const after = await digestOf(path.join(root, file));
      if (after !== before) (after ? different : missing).push(file);
    }
    const [unexpected, edited] = await Promise.all([untracked(), handEdited(root, different, isGenerated)]);
    const drift: Drift[] = [
      ...different.map((file): Drift => ({ kind: edited.has(file) ? 'hand-edited' : 'stale', path: file })),
      ...missing.map((file): Drift => ({ kind: 'missing', path: file })),
      ...unexpected.map((file): Drift => ({ kind: 'unexpected', path: file })),
    ];
    return { drift, written: committed.size - missing.length + unexpected.length };
  };
}

/** Makes each file in `to` what it is in `from`, absent if it is absent there. */
export async function mirror(files: string[], from: string, to: string): Promise<void> {
  for (const file of files) {
    const [source, target] = [path.join(from, file), path.join(to, file)];
    await rm(target, { force: true });
    if (existsSync(source)) await cp(source, target, { verbatimSymlinks: true });
  }
}
