// How long one waits for the smallest jobs.
import { appendFileSync, cpSync } from 'node:fs';
import path from 'node:path';
import { startProcess } from '../../support/host/process.js';
import { recordGoldens, timeCheck } from './checking.js';
import { type Figure, timeNode, under } from './measure.js';
import { benchProject, CLI, REPO } from './project.js';

const REPEATS = 7;
const ONE_PAGE = ['site', '--pages', 'orders'];

const repeated = (time: () => number): number[] => Array.from({ length: REPEATS }, time);

async function timeSaves(project: string): Promise<number[]> {
  let onWatching = (): void => {};
  const watching = (): Promise<void> =>
    new Promise((resolve) => {
      onWatching = resolve;
    });
  const watcher = startProcess([process.execPath, CLI, 'check', ...ONE_PAGE, '--watch'], {
    cwd: project,
    env: process.env,
    onOutput: (text) => text.includes('Watching') && onWatching(),
  });
  await watching();
  const times: number[] = [];
  for (let save = 1; save <= REPEATS; save++) {
    const startedAt = performance.now();
    appendFileSync(path.join(project, 'site/css/site.css'), `td.total { padding-right: ${save}px; }\n`);
    await watching();
    times.push(performance.now() - startedAt);
  }
  await watcher.stop();
  return times;
}

export default async function measure(): Promise<Figure[]> {
  const project = benchProject({});
  cpSync(path.join(REPO, 'web/sample'), path.join(project, 'site'), { recursive: true });
  recordGoldens(project, 'site');
  const figures = [
    under(
      '`--help`',
      repeated(() => timeNode(project, [CLI, '--help']).ms),
      150,
    ),
    under(
      '`check` of one small page at one width',
      repeated(() => timeCheck(project, ...ONE_PAGE, '--widths', '375').ms),
      1000,
    ),
    under(
      'The same at three widths',
      repeated(() => timeCheck(project, ...ONE_PAGE).ms),
      1000,
    ),
  ];
  appendFileSync(
    path.join(project, 'paintproof.config.ts'),
    "import { defineConfig } from 'paintproof/config';\nexport default defineConfig({});",
  );
  return [
    ...figures,
    under(
      'The same with a config file',
      repeated(() => timeCheck(project, ...ONE_PAGE).ms),
      1000,
    ),
    under(
      '`check --watch`: from a saved CSS file to its explanation, one page at three widths',
      await timeSaves(project),
      1000,
    ),
  ];
}
