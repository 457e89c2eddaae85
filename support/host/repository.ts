import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from './errors.js';
import { askGit, git } from './git.js';

export interface Repository {
  /** The top of the working tree. */
  top: string;
  /** The project's folder from `top`: empty, or ending in a slash. */
  prefix: string;
  gitDir: string;
  /** Holds the objects and refs. In a linked worktree it is not `gitDir`. */
  commonDir: string;
}

/** A folder that the repository around it ignores is not part of that repository. */
export async function findRepository(root: string): Promise<Repository | undefined> {
  const questions = ['--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir'];
  const [top, gitDir, commonDir] = (await askGit(root, ['rev-parse', ...questions]))?.split('\n') ?? [];
  if (!top || !gitDir || !commonDir) return undefined;
  const folder = path.relative(top, await realpath(root));
  if (folder && (await askGit(top, ['check-ignore', '--', `./${folder}`]))) return undefined;
  return { top, prefix: folder && `${folder}/`, gitDir, commonDir };
}

export async function requireRepository(root: string, fix = 'Run this inside one.'): Promise<Repository> {
  const repository = await findRepository(root);
  if (repository) return repository;
  await git(root, ['--version']);
  throw new Refusal(`${root} is not in a git repository.`, fix);
}

export function commitOf({ top }: Repository, revision: string): Promise<string | undefined> {
  return askGit(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
}

/** The first that exists of the remote's default branch, `main` and `master`; the local branch before the remote's. */
export async function mainBranch(repository: Repository): Promise<string | undefined> {
  const remoteHead = await askGit(repository.top, ['symbolic-ref', '--short', 'refs/remotes/origin/HEAD']);
  const names = [...(remoteHead ? [remoteHead.replace('origin/', '')] : []), 'main', 'master'];
  for (const name of names) {
    if (await commitOf(repository, `refs/heads/${name}`)) return name;
    if (await commitOf(repository, `refs/remotes/origin/${name}`)) return `origin/${name}`;
  }
  return undefined;
}
