import path from 'node:path';
import { Refusal } from '../../support/host/errors.js';
import { distFile } from '../../support/host/installation.js';
import { type Supervised, shellQuote, startProcess } from '../../support/host/process.js';
import { lastLines, printable } from '../../support/host/text.js';
import { listRuns } from '../../support/runs/history.js';
import type { RerunStatus } from './api.js';
import type { OpenRun } from './library.js';

/** What a command prints for each step when PAINTPROOF_PROGRESS is set. */
const PROGRESS_LINE = /^(\d+)\/(\d+) (.*)\n/gm;

/** An imported run's arguments are a stranger's, so it is never run again. */
function argumentsOf({ record, isImported }: OpenRun): string[] | undefined {
  return isImported || !record.args ? undefined : [record.command, ...record.args];
}

export function rerunCommand(run: OpenRun): string | undefined {
  const args = argumentsOf(run);
  return args && ['paintproof', ...args].map(shellQuote).join(' ');
}

/** Runs one command at a time, and tells every tab how far it has got. */
export class Rerunner {
  private current: RerunStatus = { state: 'idle' };
  private child?: Supervised;

  status(): RerunStatus {
    const output = printable(this.child?.output() ?? '');
    const [, done, total, label = ''] = [...output.matchAll(PROGRESS_LINE)].at(-1) ?? [];
    const progress = total ? { done: Number(done), total: Number(total), label } : undefined;
    return { ...this.current, progress, output: lastLines(output.replace(PROGRESS_LINE, ''), 12) };
  }

  async start(run: OpenRun): Promise<void> {
    const args = argumentsOf(run);
    if (!args) throw new Refusal('This run was made elsewhere, or kept no arguments.', 'Run its command yourself.');
    const earlier = new Set((await listRuns(run.root)).map(({ dir }) => dir));
    if (this.current.state === 'running') throw new Refusal('A run is already under way.', 'Wait for it, or stop it.');

    const command = rerunCommand(run);
    const env = { ...process.env, PAINTPROOF_PROGRESS: '1' };
    const child = startProcess([process.execPath, distFile('cli.js'), ...args], { cwd: run.root, env });
    this.child = child;
    this.current = { state: 'running', command };
    void child.exited.then(async ({ code }) => {
      await child.stop();
      const made = code === null ? undefined : (await listRuns(run.root)).find(({ dir }) => !earlier.has(dir));
      this.current = { state: 'finished', command, exitStatus: code, run: made && path.basename(made.dir) };
    });
  }

  async stop(): Promise<void> {
    await this.child?.stop();
  }
}
