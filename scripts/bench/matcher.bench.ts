// One passing full-page assertion in a spec, on each page of the corpus.
import { duration } from '../../support/host/text.js';
import { copyCorpus, corpus, corpusConfig } from './corpus.js';
import { type Figure, median, speedUp, timeNode } from './measure.js';
import { benchProject, PLAYWRIGHT } from './project.js';

const ASSERTIONS = {
  toMatchGolden: 'toMatchGolden(path.slice(1))',
  toHaveScreenshot: 'toHaveScreenshot({ fullPage: true })',
};

const specFor = (matcher: string, call: string): string => `
  import { test, expect } from '${matcher === 'toMatchGolden' ? 'paintproof' : '@playwright/test'}';
  for (const path of ${JSON.stringify(corpus.pages)}) test(path, async ({ page }) => {
    await page.goto(path);
    const startedAt = performance.now();
    await expect(page).${call};
    console.log('${matcher}', performance.now() - startedAt);
  });`;

export default async function measure(): Promise<Figure[]> {
  const project = benchProject({
    ...corpusConfig(copyCorpus()),
    ...Object.fromEntries(Object.entries(ASSERTIONS).map(([name, call]) => [`${name}.spec.js`, specFor(name, call)])),
    'playwright.config.js':
      "import { withPaintproof } from 'paintproof/config';\nexport default withPaintproof({ workers: 1 });",
  });
  timeNode(project, [PLAYWRIGHT, 'test', '--update-snapshots', '--workers=2']);
  const { stdout } = timeNode(project, [PLAYWRIGHT, 'test']);
  const [ours = [], theirs = []] = Object.keys(ASSERTIONS).map((name) =>
    [...stdout.matchAll(new RegExp(`^${name} ([\\d.]+)$`, 'gm'))].map((match) => Number(match[1])),
  );
  const summary = (times: number[]): string =>
    `${duration(median(times))}, ${times.length} of ${corpus.pages.length} pass`;
  return [
    { what: '`toMatchGolden`, median', measured: summary(ours) },
    { what: '`toHaveScreenshot`, median', measured: summary(theirs) },
    speedUp('Per assertion', median(theirs) / median(ours), 2),
  ];
}
