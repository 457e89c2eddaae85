// `check` beside its peers, on the same pages, browser and cores.
import { planBrowser } from '../../support/browser/launch.js';
import { loadConfig } from '../../support/config/load.js';
import { duration } from '../../support/host/text.js';
import { recordGoldens, timeCheck } from './checking.js';
import { addRule, copyCorpus, corpusConfig } from './corpus.js';
import { timeFloor } from './floor.js';
import { type Figure, inTurns, median, speedUp } from './measure.js';
import { backstop, openStage, type Peer, toHaveScreenshot } from './peers.js';
import { benchProject } from './project.js';

const EVERY_PAGE_CHANGES = 'body { letter-spacing: 0.3px; }';

type Run = { ms: number; failed: number };

/** For each contender, its median time and its most failures. */
function race(contenders: (() => Run)[]): Run[] {
  return inTurns(contenders).map((runs) => ({
    ms: median(runs.map(({ ms }) => ms)),
    failed: Math.max(...runs.map(({ failed }) => failed)),
  }));
}

function bestWorkerCount(peer: Peer, counts: number[]): number {
  peer.record();
  const times = counts.map((workers) => peer.compare(workers).ms);
  return counts[times.indexOf(Math.min(...times))] as number;
}

export default async function measure(): Promise<Figure[]> {
  const site = copyCorpus();
  const project = benchProject(corpusConfig(site));
  const plan = planBrowser(await loadConfig(project));
  const stage = await openStage(site, plan);
  const cores = stage.workers;

  const first = recordGoldens(project);
  const floor = await timeFloor(plan, stage.url);
  const [playwright, backstopJs] = [toHaveScreenshot(stage), backstop(stage)];
  const playwrightWorkers = bestWorkerCount(playwright, [cores, cores + 1]);
  const backstopWorkers = bestWorkerCount(backstopJs, [cores + 1, 2 * cores + 1]);
  const pair = [() => timeCheck(project), () => playwright.compare(playwrightWorkers)];
  const [ours, theirs, backstops] = race([...pair, () => backstopJs.compare(backstopWorkers)]) as [Run, Run, Run];
  addRule(site, EVERY_PAGE_CHANGES);
  const [oursChanged, theirsChanged] = race(pair) as [Run, Run];
  await stage.stop();

  const result = ({ ms, failed }: Run): string => `${duration(ms)}, at most ${failed} of 90 fail`;
  return [
    { what: 'Floor: Chromium loads and draws the corpus', measured: duration(floor) },
    { what: '`check`, no goldens yet', measured: duration(first.ms) },
    { what: '`check`, unchanged', measured: result(ours) },
    { what: `\`toHaveScreenshot\`, unchanged, ${playwrightWorkers} workers`, measured: result(theirs) },
    speedUp('Unchanged, against `toHaveScreenshot`', theirs.ms / ours.ms, 3),
    { what: `BackstopJS, unchanged, ${backstopWorkers} workers`, measured: result(backstops) },
    speedUp('Unchanged, against BackstopJS', backstops.ms / ours.ms, 3),
    { what: '`check`, every page changed, with explanations', measured: result(oursChanged) },
    { what: '`toHaveScreenshot`, every page changed', measured: result(theirsChanged) },
    speedUp('Every page changed, against `toHaveScreenshot`', theirsChanged.ms / oursChanged.ms, 3),
  ];
}
