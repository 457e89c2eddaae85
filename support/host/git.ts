import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf, Refusal } from './errors.js';

export interface GitOptions {
  /** Added to an environment that has none of the variables which git sets for its hooks. */
  env?: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
}

/** These describe the machine. Any other `GIT_` variable may aim a command at one repository, or one commit. */
const MACHINE_VARIABLES =
  /^GIT_(SSH|SSL|ASKPASS|PROXY|HTTP|TERMINAL|CEILING|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY|VALUE))/;

export function withoutGitVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean => !name.startsWith('GIT_') || MACHINE_VARIABLES.test(name);
  return Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name)));
}

/** Standard output without its last newline. Refuses with git's own message on a non-zero status. */
export async function git(cwd: string, args: string[], { env, input }: GitOptions = {}): Promise<string> {
  const options = { cwd, env: { ...withoutGitVariables(process.env), ...env }, maxBuffer: 2 ** 30 };
  const running = promisify(execFile)('git', args, options);
  running.child.stdin?.on('error', () => {}).end(input);
  const { stdout } = await running.catch((error: { stderr?: string }) => {
    throw new Refusal(`git failed in ${cwd}: ${error.stderr?.trim() || messageOf(error)}`);
  });
  return stdout.replace(/\n$/, '');
}

/** For questions where "no repository", "no such revision" and "no git" all mean no answer. */
export function askGit(cwd: string, args: string[], options?: GitOptions): Promise<string | undefined> {
  return git(cwd, args, options).catch(() => undefined);
}

/** The records of a command run with `-z`. */
export function records(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

/** Those of the files that git ignores. Outside a repository there are none. */
export async function ignoredAmong(cwd: string, files: string[]): Promise<Set<string>> {
  return new Set(records((await askGit(cwd, ['check-ignore', '-z', '--stdin'], { input: files.join('\0') })) ?? ''));
}
