import { type ChildProcess, type StdioNull, type StdioPipe, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { distFile } from './installation.js';
import { type ProcessTree, TREE_VARIABLE } from './process-tree.js';

export type Argv = [file: string, ...args: string[]];

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface WardenOrder {
  argv: Argv;
  cwd: string;
  env: NodeJS.ProcessEnv;
  marker: string;
}

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  onOutput?: (text: string, stream: 'stdout' | 'stderr') => void;
  /** Hands the command this process's standard output and error, in place of pipes. */
  inheritOutput?: boolean;
}

export interface Supervised {
  tree: ProcessTree;
  /** The command itself has ended. What it started may live on until `stop`. */
  exited: Promise<Exit>;
  /** Ends the whole tree, and resolves once it is gone and its output is read. */
  stop(): Promise<void>;
  /** Passes Ctrl-C on to the command itself. */
  interrupt(): void;
  /** The last of its standard output and error, interleaved. */
  output(): string;
}

const KEPT_OUTPUT = 64 * 1024;

export function spawnWarden(output: StdioPipe | StdioNull, foldersToRemove: string[] = []): ChildProcess {
  return spawn(process.execPath, [distFile('warden.js'), ...foldersToRemove], {
    detached: true,
    env: {},
    stdio: ['ignore', output, output, 'ipc'],
  });
}

/** Starts a command whose whole tree ends with this process, even when this process is killed. */
export function startProcess(argv: Argv, { cwd, env, onOutput, inheritOutput }: ProcessOptions): Supervised {
  const warden = spawnWarden(inheritOutput ? 'inherit' : 'pipe');
  const marker = randomUUID();
  const trees = [process.env[TREE_VARIABLE], marker].filter(Boolean).join(' ');
  warden.send({ argv, cwd, env: { ...env, [TREE_VARIABLE]: trees }, marker } satisfies WardenOrder);

  let output = '';
  for (const stream of ['stdout', 'stderr'] as const) {
    warden[stream]?.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
      onOutput?.(text, stream);
    });
  }
  const gone = new Promise<void>((resolve) => warden.once('exit', () => resolve()));
  const drained = [warden.stdout, warden.stderr].map((pipe) => pipe && new Promise((done) => pipe.once('close', done)));
  const exited = new Promise<Exit>((resolve, reject) => {
    warden.once('message', resolve).once('error', reject);
    void gone.then(() => resolve({ code: null, signal: 'SIGTERM' }));
  });

  return {
    tree: { leader: warden.pid ?? -1, marker },
    exited,
    output: () => output,
    interrupt: () => void warden.kill('SIGINT'),
    async stop() {
      if (warden.connected) warden.disconnect();
      await gone;
      // A process that escaped the tree could hold the pipes open for ever.
      const giveUp = setTimeout(() => [warden.stdout?.destroy(), warden.stderr?.destroy()], 1000);
      await Promise.all(drained);
      clearTimeout(giveUp);
    },
  };
}

export interface Finished extends Exit {
  output: string;
  timedOut: boolean;
}

/** Runs a command to its end, or to its time limit, and leaves nothing of it running. */
export async function runProcess(argv: Argv, options: ProcessOptions & { timeoutMs?: number }): Promise<Finished> {
  const running = startProcess(argv, options);
  let timedOut = false;
  const timer =
    options.timeoutMs &&
    setTimeout(() => {
      timedOut = true;
      void running.stop();
    }, options.timeoutMs);
  const exit = await running.exited.finally(() => clearTimeout(timer));
  await running.stop();
  return { ...exit, output: running.output(), timedOut };
}

export function describeExit({ code, signal }: Exit): string {
  return signal ? `signal ${signal}` : `status ${code}`;
}

export function viaShell(command: string): Argv {
  return ['/bin/sh', '-c', command];
}

/** One word for a POSIX shell, whatever it holds. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
