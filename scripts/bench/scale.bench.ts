// Ten times the shots: the corpus under ten names.
import { cpSync } from 'node:fs';
import path from 'node:path';
import { startProcess } from '../../support/host/process.js';
import { membersOf, readProc } from '../../support/host/process-tree.js';
import { duration } from '../../support/host/text.js';
import { recordGoldens } from './checking.js';
import { copyCorpus, corpus, corpusConfig } from './corpus.js';
import type { Figure } from './measure.js';
import { benchProject, CLI } from './project.js';

/** Memory is the proportional set size of paintproof and its browser together, sampled twice a second. */
async function timeAndPeak(project: string, args: string[]): Promise<{ ms: number; megabytes: number }> {
  const startedAt = performance.now();
  const running = startProcess([process.execPath, CLI, 'check', ...args], { cwd: project, env: process.env });
  let megabytes = 0;
  const sampler = setInterval(() => {
    const sizes = membersOf(running.tree).map((pid) =>
      Number(/^Pss: +(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0),
    );
    megabytes = Math.max(megabytes, sizes.reduce((sum, size) => sum + size, 0) / 1024);
  }, 500);
  const { code } = await running.exited;
  const ms = performance.now() - startedAt;
  clearInterval(sampler);
  await running.stop();
  if (code !== 0) throw new Error(running.output());
  return { ms, megabytes };
}

export default async function measure(): Promise<Figure[]> {
  const copies = Array.from({ length: 10 }, (_, copy) => `copy${copy}`);
  const pages = copies.flatMap((copy) => corpus.pages.map((page) => ({ path: page, name: copy + page })));
  const project = benchProject(corpusConfig(copyCorpus(), pages));
  const firstCopy = ['--pages', 'copy0/**'];
  recordGoldens(project, ...firstCopy);
  const goldens = (copy: string): string => path.join(project, 'goldens', copy);
  for (const copy of copies.slice(1)) cpSync(goldens('copy0'), goldens(copy), { recursive: true });

  const [small, large] = [await timeAndPeak(project, firstCopy), await timeAndPeak(project, [])];
  const growth = (what: string, ratio: number, limit: number): Figure => ({
    what,
    measured: `${ratio.toFixed(2)}x`,
    target: `at most ${limit}x`,
    met: ratio <= limit,
  });
  return [
    { what: '90 shots', measured: `${duration(small.ms)}, ${Math.round(small.megabytes)} MB` },
    { what: '900 shots', measured: `${duration(large.ms)}, ${Math.round(large.megabytes)} MB` },
    growth('Time', large.ms / small.ms, 10.5),
    growth('Peak memory', large.megabytes / small.megabytes, 1.5),
  ];
}
