import { readFileSync } from 'node:fs';
import path from 'node:path';
import { duration } from '../../support/host/text.js';
import { parseBlocks } from '../../support/redcheck/blocks.js';
import { corpus, unpacked } from './corpus.js';
import { type Figure, speedUp, type Timed, timeNode } from './measure.js';
import { benchProject, CLI, configFile, PLAYWRIGHT } from './project.js';

const THEME = 'startbootstrap-sb-admin-2';
const SELECTORS = 24;

/** For each page of the theme: a golden, and a check that its heading can be seen at a phone's width. */
function specOf(pages: string[]): string {
  return `import { test, expect } from 'paintproof';
for (const name of ${JSON.stringify(pages)}) {
  test(name + ' looks right', async ({ page }) => {
    await page.goto(name);
    await expect(page).toMatchGolden(name);
  });
  test(name + ' has a heading on a phone', async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 800 });
    await page.goto(name);
    await expect(page.locator('h1, .lead').first()).toBeSeen();
  });
}`;
}

/** Evenly spaced through the theme's own rules, which follow Bootstrap's in its stylesheet. */
function sampleSelectors(site: string): string[] {
  const all = parseBlocks(readFileSync(path.join(site, 'css/sb-admin-2.css'), 'utf8')).map(({ selector }) => selector);
  const own = [...new Set(all.slice(all.indexOf('#wrapper')))];
  return Array.from({ length: SELECTORS }, (_, at) => own[Math.floor((at * own.length) / SELECTORS)] as string);
}

function passed(run: Timed): Timed {
  if (run.status !== 0) throw new Error(`The suite failed:\n${run.stdout}${run.stderr}`);
  return run;
}

export default async function measure(): Promise<Figure[]> {
  const site = unpacked(`${THEME}@4.1.4`);
  const pages = corpus.pages.filter((page) => page.includes(THEME)).map((page) => path.basename(page));
  const project = benchProject({
    ...configFile({ app: { dir: site }, offline: true }),
    'playwright.config.ts': `import { withPaintproof } from 'paintproof/config';
      export default withPaintproof({ fullyParallel: true, workers: 2 });`,
    'theme.spec.ts': specOf(pages),
  });
  passed(timeNode(project, [PLAYWRIGHT, 'test', '--update-snapshots', '--grep', 'looks right']));
  // A passing run is the least that one rule could cost: a failing assertion also waits out its time limit.
  const suite = passed(timeNode(project, [PLAYWRIGHT, 'test']));

  const rules = sampleSelectors(site).flatMap((selector) => ['--rule', selector]);
  const run = timeNode(project, [CLI, 'redcheck', '--json', ...rules]);
  const report: { error?: string; rules: unknown[]; testRuns: number; counts: Record<string, number> } = JSON.parse(
    run.stdout,
  );
  if (report.error) throw new Error(report.error);
  const outcomes = Object.entries(report.counts).flatMap(([outcome, amount]) => (amount ? `${amount} ${outcome}` : []));
  return [
    { what: `One passing run of ${pages.length * 2} tests on SB Admin 2`, measured: duration(suite.ms) },
    { what: `redcheck of ${report.rules.length} rules (${outcomes.join(', ')})`, measured: duration(run.ms) },
    {
      what: 'Runs of a test, against one run of the suite for each rule',
      measured: `${report.testRuns} of ${pages.length * 2 * report.rules.length}`,
    },
    speedUp('redcheck against one run of the suite for each rule', (suite.ms * report.rules.length) / run.ms, 5),
  ];
}
