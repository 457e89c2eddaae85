import { nameOfFile } from '../goldens/names.js';
import { GOLDENS_FOLDER } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { askGit, git, records } from '../host/git.js';
import { shellQuote } from '../host/process.js';
import { commitOf, findRepository, type Repository, requireRepository } from '../host/repository.js';

export interface Revision {
  /** As the user gave it. */
  rev: string;
  commit: string;
  subject: string;
}

export async function resolveRevision(root: string, rev: string): Promise<Revision> {
  const repository = await requireRepository(root, '--against draws a revision of one. Without it, use goldens.');
  // CI checks out one branch, and knows the others only as the remote's.
  const commit = (await commitOf(repository, rev)) ?? (await commitOf(repository, `refs/remotes/origin/${rev}`));
  if (!commit) throw await missingRevision(repository, rev);
  return { rev, commit, subject: await git(root, ['log', '-1', '--no-show-signature', '--format=%s', commit, '--']) };
}

async function missingRevision(repository: Repository, rev: string): Promise<Refusal> {
  const remotes = (await git(repository.top, ['remote'])).split('\n').filter(Boolean);
  const remote =
    remotes.find((name) => rev.startsWith(`${name}/`)) ?? (remotes.includes('origin') ? 'origin' : remotes[0]);
  if (!remote) return new Refusal(`There is no revision "${rev}".`, 'Check its spelling.');
  const isCut = await isShallow(repository);
  const fetch = ['git', 'fetch', ...(await fetchArguments(repository, remote, rev, isCut))].map(shellQuote).join(' ');
  const cause = isCut ? `This shallow clone has no revision "${rev}".` : `There is no revision "${rev}".`;
  return new Refusal(cause, `Check its spelling, or fetch it with: ${fetch}`);
}

/** A shallow clone follows one branch, so a plain fetch would not bring another. */
async function fetchArguments(repository: Repository, remote: string, rev: string, isCut: boolean): Promise<string[]> {
  const [name = rev] = rev.split(/[~^]/);
  const depth = isCut ? [name === rev ? '--depth=1' : '--unshallow'] : [];
  if (/^[0-9a-f]{40,64}$/.test(name)) return [...depth, remote, name];
  if (await commitOf(repository, name)) return [...depth, remote];
  // A remote gives no commit for a shortened id.
  if (/^[0-9a-f]{7,}$/.test(name))
    return [...(isCut ? ['--unshallow'] : []), remote, `+refs/heads/*:refs/remotes/${remote}/*`];
  if (!name.startsWith(`${remote}/`)) return [...depth, remote, `${name}:${name}`];
  return [...depth, remote, `+${name.slice(remote.length + 1)}:refs/remotes/${name}`];
}

async function isShallow({ top }: Repository): Promise<boolean> {
  return (await git(top, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

export interface GoldensHistory {
  revision: Revision;
  /** The goldens that are not as that commit has them, so that it cannot stand in for them. */
  edited: string[];
}

/** The last commit that changed `goldens/`, or why there is none. */
export async function goldensHistory(root: string): Promise<GoldensHistory | string> {
  const repository = await findRepository(root);
  if (!repository) return 'this is not a git repository';
  const commit = await askGit(root, ['rev-list', '-1', 'HEAD', '--', GOLDENS_FOLDER]);
  if (!commit) return `no commit has changed ${GOLDENS_FOLDER}/`;
  // The oldest commit of a shallow clone seems to add every file. Redrawing it could compare HEAD with itself.
  const isCutOff = !(await commitOf(repository, `${commit}^`)) && (await isShallow(repository));
  if (isCutOff) return 'this clone is shallow (fetch the rest with: git fetch --unshallow)';
  const revision = { ...(await resolveRevision(root, commit)), rev: shortId(commit) };
  return { revision, edited: await editedGoldens(root, repository) };
}

async function editedGoldens(root: string, { prefix }: Repository): Promise<string[]> {
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored'];
  const entries = records(await git(root, ['--no-optional-locks', ...status, '--', GOLDENS_FOLDER]));
  return entries.map((entry) => nameOfFile(entry.slice(`XY ${prefix}${GOLDENS_FOLDER}/`.length)));
}

export function shortId(commit: string): string {
  return commit.slice(0, 10);
}

export function describeRevision({ rev, commit }: Revision): string {
  return commit.startsWith(rev) ? shortId(commit) : `${rev} (${shortId(commit)})`;
}
