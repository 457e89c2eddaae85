// One passing full-page assertion in a spec, on each page of the corpus.
import { planBrowser } from '../../support/browser/launch.js';
import { loadConfig } from '../../support/config/load.js';
import { duration } from '../../support/host/text.js';
import { copyCorpus, corpus, corpusConfig } from './corpus.js';
import { type Figure, inTurns, median, speedUp, TURNS, timeNode } from './measure.js';
import { openStage, plainPlaywrightConfig } from './peers.js';
import { benchProject, PLAYWRIGHT } from './project.js';

const THEIRS = 'toHaveScreenshot({ fullPage: true })';
const OUR_CONFIG = "import { withPaintproof } from 'paintproof/config';\nexport default withPaintproof({});";

const specFor = (library: string, call: string): string => `
  import { test, expect } from '${library}';
  for (const path of ${JSON.stringify(corpus.pages)}) test(path, async ({ page }) => {
    await page.goto(path);
    const startedAt = performance.now();
    await expect(page).${call};
    console.log('timed', performance.now() - startedAt);
  });`;

function timesIn(project: string): number[] {
  const { stdout } = timeNode(project, [PLAYWRIGHT, 'test', '--workers=1']);
  return [...stdout.matchAll(/^timed ([\d.]+)$/gm)].map(([, ms]) => Number(ms));
}

export default async function measure(): Promise<Figure[]> {
  const site = copyCorpus();
  const projectOf = (config: string, spec: string): string =>
    benchProject({ ...corpusConfig(site), 'playwright.config.js': config, 'pages.spec.js': spec });
  const own = projectOf(OUR_CONFIG, specFor('paintproof', 'toMatchGolden(path.slice(1))'));
  const stage = await openStage(site, planBrowser(await loadConfig(own)));
  const projects = [
    own,
    projectOf(plainPlaywrightConfig(stage, {}), specFor('@playwright/test', THEIRS)),
    projectOf(OUR_CONFIG, specFor('@playwright/test', THEIRS)),
  ];
  for (const project of projects) timeNode(project, [PLAYWRIGHT, 'test', '--update-snapshots', '--workers=1']);
  const results = inTurns(projects.map((project) => () => timesIn(project)));
  await stage.stop();

  const [ours = [], plain = [], wrapped = []] = results.map((turns) => turns.flat());
  const summary = (times: number[]): string =>
    `${duration(median(times))}, ${times.length} of ${TURNS * corpus.pages.length} pass`;
  return [
    { what: '`toMatchGolden`, median', measured: summary(ours) },
    { what: '`toHaveScreenshot`, median', measured: summary(plain) },
    speedUp('Per assertion', median(plain) / median(ours), 2),
    { what: "`toHaveScreenshot` with paintproof's browser flags, median", measured: summary(wrapped) },
  ];
}
