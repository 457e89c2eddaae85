// No false alarm and no false green on the corpus, on a quiet machine and a loaded one.
import os from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { startProcess } from '../../support/host/process.js';
import { recordGoldens, timeCheck } from './checking.js';
import { addRule, copyCorpus, corpus, corpusConfig } from './corpus.js';
import type { Figure } from './measure.js';
import { benchProject } from './project.js';

const RECOLOURED = 'body, .content-wrapper, #content-wrapper { background: #d8dadc !important; }';

function zero(what: string, names: string[], outOf: number): Figure {
  const measured = [`${names.length} of ${outOf}`, ...new Set(names)].join(' ');
  return { what, measured, target: '0', met: names.length === 0 };
}

export default async function measure(): Promise<Figure[]> {
  const site = copyCorpus();
  const project = benchProject(corpusConfig(site));
  const total = recordGoldens(project).shots.length;
  const namesWhere = (isWrong: (outcome: string) => boolean, ...args: string[]): string[] =>
    timeCheck(project, ...args).shots.flatMap(({ name, outcome }) => (isWrong(outcome) ? [name] : []));
  const alarms = (...args: string[]): string[] => namesWhere((outcome) => outcome !== 'same', ...args);
  const repeatedly = (times: number): string[] => Array.from({ length: times }).flatMap(() => alarms());

  const quiet = repeatedly(7);
  const hogs = Array.from({ length: os.availableParallelism() }, () =>
    startProcess([process.execPath, '-e', 'console.log(); for (;;);'], { cwd: project, env: {} }),
  );
  while (!hogs.every((hog) => hog.output())) await setImmediate();
  const loaded = repeatedly(3);
  await Promise.all(hogs.map((hog) => hog.stop()));

  const widthOf = (index: number): string => String(corpus.widths[index % corpus.widths.length]);
  const alone = corpus.pages.flatMap((page, index) => alarms('--pages', page, '--widths', widthOf(index)));
  addRule(site, RECOLOURED);
  const missed = namesWhere((outcome) => outcome !== 'changed');
  return [
    zero('False alarms in 7 checks', quiet, 7 * total),
    zero('False alarms in 3 checks with every core loaded', loaded, 3 * total),
    zero('Pages that differ when checked alone', alone, corpus.pages.length),
    zero('Shots that pass with the background recoloured', missed, total),
  ];
}
