// `check` beside its peers, on the same pages, browser and cores.
import os from 'node:os';
import { startApp } from '../../support/app/app.js';
import { planBrowser } from '../../support/browser/launch.js';
import { appSchema } from '../../support/config/app.js';
import { loadConfig } from '../../support/config/load.js';
import { duration } from '../../support/host/text.js';
import { recordGoldens, timeCheck } from './checking.js';
import { addRule, copyCorpus, corpusConfig } from './corpus.js';
import { timeFloor } from './floor.js';
import { type Figure, median, speedUp } from './measure.js';
import { backstop, type Peer, toHaveScreenshot } from './peers.js';
import { benchProject, REPO } from './project.js';

/** In a process of its own, since timing a peer blocks this one. */
const SERVE = `node -e "const serve = require('serve-static')(process.env.DIR);
  require('http').createServer((q, r) => serve(q, r, () => r.writeHead(404).end())).listen({port}, '127.0.0.1')"`;

const EVERY_PAGE_CHANGES = 'body { letter-spacing: 0.3px; }';

function atBestWorkerCount(peer: Peer, counts: number[]) {
  peer.record();
  const runs = counts.map((workers) => ({ workers, ...peer.compare(workers) }));
  return runs.reduce((best, run) => (run.ms < best.ms ? run : best));
}

export default async function measure(): Promise<Figure[]> {
  const cores = os.availableParallelism();
  const site = copyCorpus();
  const project = benchProject(corpusConfig(site));
  const plan = planBrowser(await loadConfig(project));
  const server = await startApp(appSchema.parse({ serve: SERVE, env: { DIR: site } }), REPO);
  const stage = { url: server.url, executable: plan.executable, args: plan.args, workers: cores };

  const first = recordGoldens(project);
  const ours = [timeCheck(project), timeCheck(project), timeCheck(project)];
  const ms = median(ours.map((run) => run.ms));
  const floor = await timeFloor(plan, server.url);
  const playwright = toHaveScreenshot(stage);
  const peers = {
    '`toHaveScreenshot`': atBestWorkerCount(playwright, [cores, cores + 1]),
    BackstopJS: atBestWorkerCount(backstop(stage), [cores + 1, 2 * cores + 1]),
  };

  addRule(site, EVERY_PAGE_CHANGES);
  const changed = timeCheck(project);
  const peerChanged = playwright.compare(peers['`toHaveScreenshot`'].workers);
  await server.stop();

  const result = (run: { ms: number; failed: number }): string => `${duration(run.ms)}, ${run.failed} of 90 fail`;
  return [
    { what: 'Floor: Chromium loads and draws the corpus', measured: duration(floor) },
    { what: '`check`, no goldens yet', measured: duration(first.ms) },
    { what: '`check`, unchanged', measured: result({ ms, failed: Math.max(...ours.map(({ failed }) => failed)) }) },
    ...Object.entries(peers).flatMap(([name, run]) => [
      { what: `${name}, unchanged, ${run.workers} workers`, measured: result(run) },
      speedUp(`Unchanged, against ${name}`, run.ms / ms, 3),
    ]),
    { what: '`check`, every page changed, with explanations', measured: result(changed) },
    { what: '`toHaveScreenshot`, every page changed', measured: result(peerChanged) },
    speedUp('Every page changed, against `toHaveScreenshot`', peerChanged.ms / changed.ms, 3),
  ];
}
