import { git, records } from '../host/git.js';

const COMMITS_READ = 200;

interface History {
  lastCommit: string;
  /** The blobs that the file held before. */
  earlier: Set<string>;
}

/**
 * Of generated files that differ from the generator's output, now in `root`, those that a person edited.
 * The others are stale. History is the evidence: either the file once held this very output and no source
 * has been put back since, or nothing but generated files changed with it or after it.
 */
export async function handEdited(
  root: string,
  files: string[],
  isGenerated: (file: string) => boolean,
): Promise<Set<string>> {
  const edited = new Set<string>();
  if (files.length === 0) return edited;
  const sourcesIn = async (...commits: string[]): Promise<string[]> =>
    records(
      await git(root, ['diff-tree', '-r', '-z', '--root', '--no-commit-id', '--name-only', '--relative', ...commits]),
    ).filter((file) => !isGenerated(file));
  const histories = await historiesOf(root, files);
  const input = files.map((file) => `${root}/${file}\n`).join('');
  const outputs = (await git(root, ['hash-object', '--stdin-paths'], { input })).split('\n');
  for (const commit of new Set([...histories.values()].map(({ lastCommit }) => lastCommit))) {
    const [withIt, since] = await Promise.all([sourcesIn(commit), sourcesIn(commit, 'HEAD')]);
    const changedAlone = withIt.length + since.length === 0;
    const mayBeReverted = withIt.some((source) => since.includes(source));
    for (const [index, file] of files.entries()) {
      const history = histories.get(file);
      if (history?.lastCommit !== commit) continue;
      if (changedAlone || (history.earlier.has(outputs[index] ?? '') && !mayBeReverted)) edited.add(file);
    }
  }
  return edited;
}

async function historiesOf(root: string, files: string[]): Promise<Map<string, History>> {
  const format = ['--format=%H', '--raw', '--no-abbrev', '--no-renames', '--no-show-signature', '--relative', '-z'];
  const input = `HEAD\n--\n${files.join('\n')}\n`;
  const log = await git(root, ['--literal-pathspecs', 'log', `-${COMMITS_READ}`, ...format, '--stdin'], { input });
  const histories = new Map<string, History>();
  let commit = '';
  const fields = records(log);
  for (let at = 0; at < fields.length; at++) {
    const [mode, , before = ''] = (fields[at] ?? '').trim().split(' ');
    if (!mode?.startsWith(':')) {
      commit = mode ?? '';
      continue;
    }
    const file = fields[++at] ?? '';
    const history = histories.get(file) ?? { lastCommit: commit, earlier: new Set() };
    histories.set(file, history);
    history.earlier.add(before);
  }
  return histories;
}
