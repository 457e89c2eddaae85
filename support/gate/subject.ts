import { loadConfig } from '../config/load.js';
import { Refusal } from '../host/errors.js';
import { askGit, records } from '../host/git.js';
import { mainBranch, requireRepository } from '../host/repository.js';
import { freezeIndex, freezeWorkingTree, gitIn, type Snapshot, snapshotOfRevision } from '../host/snapshot.js';
import { count } from '../host/text.js';

export interface SubjectRequest {
  revision?: string;
  workingTree?: boolean;
  staged?: boolean;
  changed?: boolean;
  write?: boolean;
}

/** What is gated. */
export interface Subject {
  kind: 'revision' | 'working tree' | 'index';
  /** As the user named it. */
  name: string;
  /** For the working tree and the index, the commit under them. A folder outside git has none. */
  commit?: string;
  title?: string;
  tree: string;
}

export async function fixSubject(root: string, request: SubjectRequest): Promise<[Subject, Snapshot]> {
  const kind = kindOf(request);
  const name = kind === 'revision' ? (request.revision ?? (await defaultRevision(root))) : `the ${kind}`;
  const take = {
    revision: () => snapshotOfRevision(root, name),
    'working tree': freezeWorkingTree,
    index: freezeIndex,
  };
  const snapshot = await take[kind](root);
  const shown = kind === 'revision' ? snapshot.commit : 'HEAD';
  const log = gitIn(snapshot, ['log', '-1', '--no-show-signature', '--format=%H%n%s', shown, '--']);
  const [commit, title] = (await log.catch(() => undefined))?.split('\n') ?? [];
  return [{ kind, name, commit, title, tree: snapshot.tree }, snapshot];
}

function kindOf({ revision, workingTree, staged, changed, write }: SubjectRequest): Subject['kind'] {
  if ([revision !== undefined, workingTree, staged].filter(Boolean).length > 1) {
    throw new Refusal('A revision, --working-tree and --staged exclude each other.', 'Give one of them.');
  }
  if (write && (revision !== undefined || staged)) {
    throw new Refusal('--write mends the working tree from its own files.', 'Give it no revision and no --staged.');
  }
  if (staged) return 'index';
  return workingTree || write || (changed && revision === undefined) ? 'working tree' : 'revision';
}

/** Only the checkout's config can say which branch to read the config from. A broken one has no say. */
async function defaultRevision(root: string): Promise<string> {
  await requireRepository(root, 'Gate the files as they are with --working-tree.');
  return mainOf(root, (await loadConfig(root).catch(() => undefined))?.gate.main);
}

export async function mainOf(root: string, configured: string | undefined): Promise<string> {
  const main = configured ?? (await mainBranch(await requireRepository(root)));
  if (main) return main;
  throw new Refusal('There is no branch main or master.', 'Set gate.main, or name a revision such as HEAD.');
}

/** Sentences on the work in the checkout that the verdict says nothing about. */
export async function ungatedWork(root: string, { kind, commit }: Subject): Promise<string[]> {
  if (kind === 'working tree') return [];
  const [status, head] = await Promise.all([
    askGit(root, ['--no-optional-locks', 'status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']),
    askGit(root, ['rev-parse', '--verify', 'HEAD']),
  ]);
  const files = records(status ?? '')
    .filter((entry) => kind === 'revision' || entry[1] !== ' ')
    .map((entry) => entry.slice(3));
  const listed = `${files.slice(0, 3).join(', ')}${files.length > 3 ? ', ...' : ''}`;
  const state = kind === 'index' ? 'unstaged' : 'uncommitted';
  return [
    ...(head && head !== commit ? [`Not gated: HEAD, which is at ${head.slice(0, 12)}.`] : []),
    ...(files.length > 0 ? [`Not gated: ${state} work in ${count(files.length, 'file')} (${listed}).`] : []),
  ];
}

export function describeSubject({ kind, name, commit, title }: Subject): string {
  if (!commit) return `${name} (no commit)`;
  const id = `${commit.slice(0, 12)} "${title}"`;
  if (kind !== 'revision') return `${name} on ${id}`;
  return commit.startsWith(name) ? id : `${name} at ${id}`;
}
