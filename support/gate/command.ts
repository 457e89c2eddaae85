import { appendFileSync } from 'node:fs';
import { describeExit, type Finished, runProcess } from '../host/process.js';
import { duration } from '../host/text.js';

const LONGEST_LOG = 16 * 1024 * 1024;

export interface LoggedCommand {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  log: string;
  onOutput: (text: string) => void;
}

/** The log of a command that prints too much keeps its start and its end. */
export async function runLogged(command: string, { log, onOutput, ...options }: LoggedCommand): Promise<Finished> {
  appendFileSync(log, '');
  let length = 0;
  const finished = await runProcess(['bash', '-e', '-o', 'pipefail', '-c', command], {
    ...options,
    onOutput(text) {
      if (length <= LONGEST_LOG) appendFileSync(log, text);
      length += text.length;
      onOutput(text);
    },
  });
  if (length > LONGEST_LOG) appendFileSync(log, `\n[Cut here. The output ended with:]\n${finished.output}`);
  return finished;
}

export function whyFailed(finished: Finished, timeoutMs: number): string | undefined {
  if (finished.timedOut) return `timed out after ${duration(timeoutMs)}`;
  return finished.code === 0 ? undefined : `ended with ${describeExit(finished)}`;
}
