import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface GitOptions {
  env?: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
}

/** Standard output without its last newline. Rejects with git's own message on a non-zero status. */
export async function git(cwd: string, args: string[], { env, input }: GitOptions = {}): Promise<string> {
  const running = promisify(execFile)('git', args, { cwd, env, maxBuffer: 2 ** 30 });
  running.child.stdin?.on('error', () => {}).end(input);
  return (await running).stdout.replace(/\n$/, '');
}

/** For questions where "no repository", "no such revision" and "no git" all mean no answer. */
export function askGit(cwd: string, args: string[], options?: GitOptions): Promise<string | undefined> {
  return git(cwd, args, options).catch(() => undefined);
}
