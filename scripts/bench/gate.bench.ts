import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { git } from '../../support/host/git.js';
import { scratchDir } from '../../support/host/scratch.js';
import { type Figure, timeNode, under } from './measure.js';
import { benchProject, CLI, commitAll } from './project.js';

const FILES = 10_000;
const ROUNDS = 7;

const CONFIG = `import { defineConfig } from 'paintproof/config';
export default defineConfig({ lanes: { lint: { run: 'true' }, unit: { run: 'true' }, build: { run: 'true' } } });`;

function sourceFiles(): Record<string, string> {
  const entry = (at: number): [string, string] => [`src/${at % 200}/${at}.js`, `export const n = ${at};\n`.repeat(50)];
  return Object.fromEntries(Array.from({ length: FILES }, (_, at) => entry(at)));
}

/** The lanes do nothing, so all of the time is the gate's own, from the start of Node to its exit. */
export default async function measure(): Promise<Figure[]> {
  const dir = benchProject({ ...sourceFiles(), '.gitignore': 'node_modules', 'paintproof.config.ts': CONFIG });
  const env = { PAINTPROOF_CACHE: scratchDir('cache') };
  const edit = (round: number): void => writeFileSync(path.join(dir, 'src/edited.js'), `// ${round}`);
  const cli = (...args: string[]): number => {
    const { ms, status, stderr } = timeNode(dir, [CLI, ...args], env);
    if (status !== 0) throw new Error(`paintproof ${args.join(' ')} failed: ${stderr}`);
    return ms;
  };
  await git(dir, ['init', '--quiet', '--initial-branch=main']);
  await commitAll(dir);
  cli('hooks', 'install');

  const cold = cli('gate');
  const times: Record<'revision' | 'workingTree' | 'push', number[]> = { revision: [], workingTree: [], push: [] };
  for (let round = 0; round < ROUNDS; round++) {
    edit(round);
    await commitAll(dir);
    times.revision.push(cli('gate'));
    times.push.push(timeHook(dir, await git(dir, ['rev-parse', 'HEAD'])));
    edit(round + ROUNDS);
    times.workingTree.push(cli('gate', '--working-tree'));
  }
  return [
    { what: 'First run on 10,000 files, three empty lanes', measured: `${Math.round(cold)} ms` },
    figure('Warm run on a new commit', times.revision, 1000),
    figure('Warm run on an edited working tree', times.workingTree, 1000),
    figure('Pre-push hook, remembered pass', times.push, 300),
  ];
}

function timeHook(dir: string, commit: string): number {
  const input = `refs/heads/main ${commit} refs/heads/main ${'0'.repeat(40)}\n`;
  const startedAt = performance.now();
  const { status, stderr } = spawnSync('.git/hooks/pre-push', ['origin'], { cwd: dir, input, encoding: 'utf8' });
  if (status !== 0 || !stderr.includes('passed the gate at')) throw new Error(`The pass was not remembered: ${stderr}`);
  return performance.now() - startedAt;
}

function figure(what: string, times: number[], limit: number): Figure {
  return under(`${what} (median of ${times.length})`, times, limit);
}
