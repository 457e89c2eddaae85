import { existsSync } from 'node:fs';
import { copyFile, realpath, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from './errors.js';
import { ifPresent } from './files.js';
import { type GitOptions, git, records } from './git.js';
import { commitOf, findRepository, type Repository, requireRepository } from './repository.js';
import { scratchDir } from './scratch.js';

/** A repository's files, fixed. Taking one changes nothing in the repository. */
export interface Snapshot {
  repository: Repository;
  /** For frozen files, a commit on top of HEAD that lasts as long as this process. */
  commit: string;
  tree: string;
  /** The object folder that holds what was frozen. */
  frozenObjects?: string;
  /** The files come from a folder outside git, so whatever history they have is unknown. */
  lacksHistory?: boolean;
}

export const UNCOMMITTED_AUTHOR = 'Not committed yet';

/** With these, a command on a private index neither writes to the repository nor trusts what it cached. */
export const PRIVATE_INDEX = [
  'core.splitIndex=false',
  'core.fsmonitor=false',
  'core.untrackedCache=false',
  'core.ignoreStat=false',
  'core.safecrlf=false',
  'core.hooksPath=/dev/null',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

export async function snapshotOfRevision(root: string, revision: string): Promise<Snapshot> {
  const repository = await requireRepository(root, `There is no revision "${revision}" without one.`);
  const commit = await commitOf(repository, revision);
  if (!commit) throw new Refusal(`There is no revision "${revision}".`, 'Check its spelling, or fetch it.');
  return { repository, commit, tree: await git(repository.top, ['rev-parse', `${commit}^{tree}`]) };
}

/** Inside `git commit`, `GIT_INDEX_FILE` names what is being committed, which is not always the index. */
export async function freezeIndex(root: string): Promise<Snapshot> {
  const repository = await requireRepository(root, 'There is no index without one.');
  const index = path.resolve(repository.top, process.env.GIT_INDEX_FILE ?? path.join(repository.gitDir, 'index'));
  return seal(await draftFrom(repository, scratchDir('objects'), index));
}

/** Takes new files, edits inside submodules and no ignored file. It needs no repository. */
export async function freezeWorkingTree(root: string, frozenObjects = scratchDir('objects')): Promise<Snapshot> {
  const own = await findRepository(root);
  const repository = own ?? (await standInRepository(root));
  const draft = await draftFrom(repository, frozenObjects, path.join(repository.gitDir, 'index'));
  // Without the refresh, `add` passes over files marked "assume unchanged".
  await draft.git(['update-index', '-q', '--unmerged', '--really-refresh']);
  await draft.git(['add', '--all']);
  for (const { file } of submodulesIn(await draft.git(['ls-files', '--stage', '-z']))) {
    const folder = path.join(repository.top, file);
    if (!existsSync(path.join(folder, '.git'))) continue;
    const { commit } = await freezeWorkingTree(folder, frozenObjects);
    await draft.git(['update-index', '--cacheinfo', `160000,${commit},${file}`]);
  }
  return { ...(await seal(draft)), lacksHistory: !own };
}

/** From the output of `git ls-files --stage -z`. */
export function submodulesIn(listing: string): { file: string; commit: string }[] {
  return records(listing)
    .filter((entry) => entry.startsWith('160000 '))
    .map((entry) => ({ commit: entry.split(' ')[1] ?? '', file: entry.slice(entry.indexOf('\t') + 1) }));
}

/** Runs git at the top of the snapshot's repository, with the frozen objects in reach. */
export function gitIn(snapshot: Snapshot, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { repository, frozenObjects } = snapshot;
  const place = { GIT_DIR: repository.gitDir, GIT_WORK_TREE: repository.top, ...env };
  const objects = frozenObjects ? { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(frozenObjects) } : {};
  return git(place.GIT_WORK_TREE, [...PRIVATE_INDEX, ...args], { env: { ...place, ...objects } });
}

async function standInRepository(root: string): Promise<Repository> {
  const gitDir = scratchDir('repository');
  await git(gitDir, ['init', '--quiet', '--bare', '--template=']);
  const excludes = path.join(gitDir, 'excludes');
  await writeFile(excludes, 'node_modules\n');
  await git(gitDir, ['config', '--file', 'config', 'core.excludesFile', excludes]);
  return { top: await realpath(root), prefix: '', gitDir, commonDir: gitDir };
}

/** A private index of a repository, whose new objects go to `frozenObjects`. */
export interface Draft {
  repository: Repository;
  frozenObjects: string;
  git(args: string[], options?: GitOptions): Promise<string>;
}

export async function draftFrom(repository: Repository, frozenObjects: string, index?: string): Promise<Draft> {
  const copy = path.join(scratchDir('index'), 'index');
  const written = index && (await ifPresent(stat(index)));
  if (written) {
    await copyFile(index, copy);
    // git reads again any file as young as its index. A younger copy would hide such an edit.
    await utimes(copy, written.atime, Math.floor(written.mtimeMs / 1000));
  }
  const env = {
    GIT_DIR: repository.gitDir,
    GIT_WORK_TREE: repository.top,
    GIT_INDEX_FILE: copy,
    GIT_OBJECT_DIRECTORY: frozenObjects,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(repository.commonDir, 'objects')),
    GIT_AUTHOR_NAME: UNCOMMITTED_AUTHOR,
    GIT_AUTHOR_EMAIL: '',
    GIT_COMMITTER_NAME: UNCOMMITTED_AUTHOR,
    GIT_COMMITTER_EMAIL: '',
  };
  const settings = [...PRIVATE_INDEX, '-c', 'core.looseCompression=0'];
  const run: Draft['git'] = (args, options) =>
    git(repository.top, [...settings, ...args], { ...options, env: { ...env, ...options?.env } });
  return { repository, frozenObjects, git: run };
}

export async function seal({ repository, frozenObjects, git }: Draft, on = 'HEAD'): Promise<Snapshot> {
  const tree = await git(['write-tree']);
  const [head, headTree] = (await git(['rev-parse', on, `${on}^{tree}`, '--']).catch(() => '')).split('\n');
  if (head && tree === headTree) return { repository, commit: head, tree, frozenObjects };
  const parent = head ? ['-p', head] : [];
  const commit = await git(['commit-tree', '--no-gpg-sign', '-m', 'Uncommitted work', ...parent, tree]);
  return { repository, commit, tree, frozenObjects };
}
