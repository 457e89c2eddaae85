import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from './errors.js';
import { ifPresent } from './files.js';
import { git, records } from './git.js';
import { requireRepository } from './repository.js';
import { gitIn, PRIVATE_INDEX, type Snapshot, submodulesIn } from './snapshot.js';

/**
 * Makes `dir` hold the snapshot's files and no others, rewriting only those that differ.
 * Returns the files' paths, those of submodules included.
 */
export async function checkOut(snapshot: Snapshot, dir: string): Promise<string[]> {
  await createRepository(snapshot, dir);
  // An index that a command in the folder damaged costs one full checkout.
  await restoreFiles(snapshot, dir).catch(async () => {
    await rm(path.join(dir, '.git/index'), { force: true });
    await restoreFiles(snapshot, dir);
  });
  const own = { env: { GIT_DIR: path.join(dir, '.git'), GIT_WORK_TREE: dir } };
  const [listing] = await Promise.all([
    git(dir, ['ls-files', '--stage', '-z'], own),
    git(dir, [...PRIVATE_INDEX, 'clean', '-ffdxq'], own),
  ]);
  const files = records(listing).map((entry) => entry.slice(entry.indexOf('\t') + 1));
  const inner: string[][] = [];
  for (const submodule of submodulesIn(listing)) inner.push(await checkOutSubmodule(snapshot, dir, submodule));
  return files.concat(...inner);
}

/** The user's repository does the writing, so its filters (LFS among them) and its partial clone work as usual. */
export async function restoreFiles(snapshot: Snapshot, dir: string): Promise<void> {
  const place = { GIT_WORK_TREE: dir, GIT_INDEX_FILE: path.join(dir, '.git/index') };
  await gitIn(snapshot, ['-c', 'core.sparseCheckout=false', 'read-tree', '--reset', '-u', snapshot.commit], place);
}

/** A repository of its own with the user's history and no remote, so no git command run there reaches the user's. */
async function createRepository(snapshot: Snapshot, dir: string): Promise<void> {
  const { repository, commit, frozenObjects } = snapshot;
  const inGitDir = (name: string): string => path.join(dir, '.git', name);
  await mkdir(inGitDir(''), { recursive: true });
  for (const name of await readdir(inGitDir(''))) if (name !== 'index') await rm(inGitDir(name), { recursive: true });
  const [refs] = await Promise.all([
    gitIn(snapshot, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes', 'refs/tags']),
    git(dir, ['init', '--quiet', '--template=', `--object-format=${commit.length > 40 ? 'sha256' : 'sha1'}`], {
      env: { GIT_DEFAULT_REF_FORMAT: 'files' },
    }),
  ]);
  const objectFolders = [path.join(repository.commonDir, 'objects'), frozenObjects ?? []].flat();
  await Promise.all([
    writeFile(inGitDir('objects/info/alternates'), `${objectFolders.join('\n')}\n`),
    writeFile(inGitDir('packed-refs'), refs && `${refs}\n`),
    writeFile(inGitDir('HEAD'), `${commit}\n`),
    // Taken for a true first commit, it would be the baseline that its own goldens are redrawn from.
    snapshot.lacksHistory
      ? writeFile(inGitDir('shallow'), `${commit}\n`)
      : ifPresent(copyFile(path.join(repository.commonDir, 'shallow'), inGitDir('shallow'))),
  ]);
}

/** A submodule that the user has not initialised stays empty, as it is in their checkout. */
async function checkOutSubmodule(
  parent: Snapshot,
  dir: string,
  { file, commit }: { file: string; commit: string },
): Promise<string[]> {
  const source = path.join(parent.repository.top, file);
  const target = path.join(dir, file);
  if (!existsSync(path.join(source, '.git'))) {
    await rm(target, { recursive: true, force: true });
    await mkdir(target);
    return [];
  }
  const snapshot = { ...parent, repository: await requireRepository(source), commit };
  const tree = await gitIn(snapshot, ['rev-parse', `${commit}^{tree}`]).catch(() => {
    throw new Refusal(`The submodule ${file} lacks commit ${commit}.`, `Run \`git fetch\` in ${source}.`);
  });
  return (await checkOut({ ...snapshot, tree }, target)).map((inner) => `${file}/${inner}`);
}
