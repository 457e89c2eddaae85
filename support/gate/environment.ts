import path from 'node:path';
import { withoutGitVariables } from '../host/git.js';
import type { Workspace } from '../host/workspace.js';
import { matcher } from './globs.js';

const CLEARED = [
  // How a browser is shown, and the state of a run around this one.
  /^(HEADED|SLOWMO|STEP_BY_STEP|PWDEBUG|PW_TEST_(?!CONNECT).*|TEST_(WORKER|PARALLEL)_INDEX|NODE_TEST_CONTEXT)$/,
  /^PAINTPROOF_(?!(CHROMIUM|REQUIRE|JOB|CACHE|TREE)$)/,
  // Switches by which test runners rewrite their references.
  /^UPDATE(_|$)|(SNAP|SNAPSHOT|GOLDEN|INSTA)S?_(FORCE_)?UPDATE|^(BLESS|RUSTC_BLESS|INSTA_FORCE_PASS)$/,
  // Ways back to the checkout, and ways to change what the shell runs.
  /^(npm_(package_.*|lifecycle_.*|config_(local_prefix|if_present|dry_run))|INIT_CWD|PWD|OLDPWD|BASH_ENV|SHELLOPTS|CDPATH)$/,
  // The gate writes the job's summary itself.
  /^GITHUB_STEP_SUMMARY$/,
];

export function clearedEnvironment(env: NodeJS.ProcessEnv, alsoCleared: string[] = []): NodeJS.ProcessEnv {
  const isListed = matcher(alsoCleared);
  const isKept = (name: string): boolean => !isListed(name) && !CLEARED.some((pattern) => pattern.test(name));
  return Object.fromEntries(Object.entries(withoutGitVariables(env)).filter(([name]) => isKept(name)));
}

/** Commands find the workspace's tools as an npm script would, and not those that `npm run` lent from the checkout. */
export function laneEnvironment(workspace: Workspace, alsoCleared: string[]): NodeJS.ProcessEnv {
  const env = clearedEnvironment(process.env, alsoCleared);
  const toolsIn = (dir: string): string => path.join(dir, 'node_modules/.bin');
  const { top, prefix } = workspace.snapshot.repository;
  const lent = [path.join(top, prefix), top].map(toolsIn);
  const inherited = (env.PATH ?? '').split(path.delimiter).filter((dir) => !lent.includes(dir));
  const own = new Set([workspace.root, workspace.top, workspace.home].map(toolsIn));
  return { ...env, PATH: [...own, ...inherited].join(path.delimiter) };
}
