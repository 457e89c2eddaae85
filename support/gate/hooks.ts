import { chmod, lstat, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from '../host/errors.js';
import { ifPresent, readIfPresent, writeAtomic } from '../host/files.js';
import { askGit, git } from '../host/git.js';
import { shellQuote } from '../host/process.js';
import { requireRepository } from '../host/repository.js';

export const HOOKS = ['pre-push', 'pre-commit'] as const;
export type Hook = (typeof HOOKS)[number];

const SIGNATURE = '# Written by `paintproof hooks install`';
const EARLIER = '.before-paintproof';

interface HookPlace {
  top: string;
  file: string;
  /** The key in the repository's git config that lists the projects which opted in. */
  key: string;
  project: string;
}

async function placeOf(root: string, hook: Hook): Promise<HookPlace> {
  const { top, prefix } = await requireRepository(root);
  const folder = path.resolve(top, await git(top, ['rev-parse', '--git-path', 'hooks']));
  return { top, file: path.join(folder, hook), key: `paintproof.${hook}`, project: `./${prefix}` };
}

/** `cli` runs when the project has no paintproof of its own installed. Returns what was done. */
export async function installHook(root: string, hook: Hook, cli: string): Promise<string> {
  const { top, file, key, project } = await placeOf(root, hook);
  await mkdir(path.dirname(file), { recursive: true }).catch(() => {
    throw new Refusal(`git looks for hooks in ${path.dirname(file)}, which is no folder.`, 'Check core.hooksPath.');
  });
  if (await isForeign(file)) {
    const [current, earlier] = await Promise.all([file, file + EARLIER].map(readIfPresent));
    if (earlier && !current?.equals(earlier)) {
      throw new Refusal(`Both ${file} and ${file + EARLIER} hold other hooks.`, 'Remove the one that is out of date.');
    }
    await rename(file, file + EARLIER);
  }
  const earlier = await readIfPresent(file + EARLIER);
  await writeAtomic(file, script(hook, cli, earlier?.toString() ?? ''));
  await chmod(file, 0o755);
  await git(top, ['config', '--local', '--replace-all', '--fixed-value', key, project, project]);
  return `Installed ${file}.${earlier ? ` The hook that was there runs first, from ${hook}${EARLIER}.` : ''}`;
}

/** Returns what was done, if anything. */
export async function uninstallHook(root: string, hook: Hook): Promise<string | undefined> {
  const { top, file, key, project } = await placeOf(root, hook);
  await askGit(top, ['config', '--local', '--unset-all', '--fixed-value', key, project]);
  const others = await askGit(top, ['config', '--local', '--get-all', key]);
  if (others) return `Kept ${file} for ${others.replaceAll('\n', ', ')}.`;
  if (!(await ifPresent(lstat(file))) || (await isForeign(file))) return undefined;
  await rm(file);
  const restored = await ifPresent(rename(file + EARLIER, file).then(() => true));
  return restored ? `Restored the earlier ${file}.` : `Removed ${file}.`;
}

async function isForeign(file: string): Promise<boolean> {
  return Boolean(await ifPresent(lstat(file))) && !(await readIfPresent(file))?.includes(SIGNATURE);
}

/** A hooks folder can serve many repositories, so the script gates only the projects that this one's config lists. */
function script(hook: Hook, cli: string, earlier: string): string {
  // Hook managers such as husky find their work by `$0`, so a shell script keeps its old name.
  const shell = /^#!(.*\b(?:ba|da|z)?sh\b.*)/.exec(earlier)?.[1];
  const runEarlier = shell ? `${shell.trim()} -c '. "$0${EARLIER}"' "$0"` : `"$0${EARLIER}"`;
  return `#!/bin/sh
${SIGNATURE}, version 1. \`paintproof hooks uninstall\` restores what was here.
input=$(cat; echo .)
if [ -x "$0${EARLIER}" ]; then printf %s "\${input%.}" | ${runEarlier} "$@" || exit; fi
PATH="$PATH":${shellQuote(path.dirname(process.execPath))}
git config --local --get-all paintproof.${hook} | while IFS= read -r project; do
  cli="$PWD/$project"node_modules/.bin/paintproof
  [ -x "$cli" ] || cli=${shellQuote(cli)}
  printf %s "\${input%.}" | (cd "$project" && "$cli" hooks run ${hook}) || exit
done
`;
}

export interface Pushed {
  commit: string;
  tree: string;
}

/** From the lines that git gives a pre-push hook. Deletions, notes and tags of blobs bring no commit to gate. */
export async function pushedCommits(root: string, lines: string): Promise<Pushed[]> {
  const pushed = new Map<string, string>();
  for (const [, id = '', remoteRef = ''] of lines.matchAll(/ ([\da-f]+) (\S+) [\da-f]+$/gm)) {
    if (/^0+$/.test(id) || remoteRef.startsWith('refs/notes/')) continue;
    const input = `${id}^{commit}\n${id}^{tree}\n`;
    const [commit = '', tree = ''] = (await git(root, ['cat-file', '--batch-check=%(objectname)'], { input })).split(
      '\n',
    );
    if (!commit.endsWith(' missing')) pushed.set(commit, tree);
  }
  return [...pushed].map(([commit, tree]) => ({ commit, tree }));
}
