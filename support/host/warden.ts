// A process of its own that outlives its owner just long enough to clean up. The IPC channel closes
// however the owner ends, SIGKILL included. Its arguments are the folders to remove at that point.
import { type ChildProcess, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { Exit, WardenOrder } from './process.js';
import { membersOf, type ProcessTree } from './process-tree.js';

const GRACE_MS = 2000;
let tree: ProcessTree | undefined;
let command: ChildProcess | undefined;
let isEnding = false;

function start({ argv: [file, ...args], cwd, env, marker }: WardenOrder): void {
  tree = { leader: process.pid, marker };
  const report = (exit: Exit): unknown => process.connected && process.send?.(exit, () => {});
  command = spawn(file, args, { cwd, env, stdio: 'inherit' })
    .on('exit', (code, signal) => report({ code, signal }))
    .on('error', (error) => process.stderr.write(`${error.message}\n`, () => report({ code: 127, signal: null })));
}

/** Signals only pids that were seen alive an instant before, never a remembered one. */
async function endTree(processes: ProcessTree): Promise<void> {
  const startedAt = Date.now();
  const asked = new Set<number>();
  for (let members = membersOf(processes); members.length > 0; members = membersOf(processes)) {
    const waited = Date.now() - startedAt;
    if (waited > 3 * GRACE_MS) return;
    for (const pid of members) {
      if (waited > GRACE_MS) signal(pid, 'SIGKILL');
      else if (!asked.has(pid)) signal(pid, 'SIGTERM');
      asked.add(pid);
    }
    await delay(10);
  }
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It ended by itself, or it is not ours to signal.
  }
}

async function cleanUp(): Promise<void> {
  if (isEnding) return;
  isEnding = true;
  if (tree) await endTree(tree);
  for (const folder of process.argv.slice(2)) await removeWhenQuiet(folder);
  process.exit(0);
}

/** An orphaned browser still writes to its profile while it shuts down. */
async function removeWhenQuiet(folder: string): Promise<void> {
  await endTree({ leader: process.pid, marker: `TMPDIR=${folder}` });
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

process.once('message', start).on('disconnect', cleanUp).on('SIGTERM', cleanUp);
process.on('SIGINT', () => command?.kill('SIGINT'));
if (!process.connected) void cleanUp();
