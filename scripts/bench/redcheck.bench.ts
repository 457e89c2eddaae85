import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { duration } from '../../support/host/text.js';
import { contentKey, parseBlocks, withoutDeclarations } from '../../support/redcheck/blocks.js';
import { nameOfRule, type RuleResult } from '../../support/redcheck/record.js';
import { copyCorpus, corpus } from './corpus.js';
import { type Figure, median, speedUp, type Timed, timeNode } from './measure.js';
import { benchProject, CLI, configFile, PLAYWRIGHT } from './project.js';

const THEME = 'startbootstrap-sb-admin-2';
const SELECTORS = 24;

interface Report {
  error?: string;
  rules: RuleResult[];
  testRuns: number;
  counts: Record<string, number>;
}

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

/** What redcheck spares: delete the rule from the stylesheet, run every test, and put it back. */
function suiteWithout(rule: RuleResult, sheet: string, project: string): Timed {
  const css = readFileSync(sheet, 'utf8');
  const wanted = contentKey({ ...rule, declarations: rule.declarations.map((text) => ({ text })) });
  const block = parseBlocks(css).find((one) => contentKey(one) === wanted);
  if (!block) throw new Error(`${sheet} has no ${nameOfRule(rule)}`);
  writeFileSync(sheet, withoutDeclarations(css, block.declarations));
  const run = timeNode(project, [PLAYWRIGHT, 'test']);
  writeFileSync(sheet, css);
  return run;
}

export default async function measure(): Promise<Figure[]> {
  const site = path.join(copyCorpus(), THEME);
  const pages = corpus.pages.filter((page) => page.includes(THEME)).map((page) => path.basename(page));
  const project = benchProject({
    ...configFile({ app: { dir: site }, offline: true }),
    'playwright.config.ts': `import { withPaintproof } from 'paintproof/config';
      export default withPaintproof({ fullyParallel: true, workers: 2 });`,
    'theme.spec.ts': specOf(pages),
  });
  passed(timeNode(project, [PLAYWRIGHT, 'test', '--update-snapshots', '--grep', 'looks right']));

  const selection = sampleSelectors(site).flatMap((selector) => ['--rule', selector]);
  const redcheck = (): Timed => timeNode(project, [CLI, 'redcheck', '--json', ...selection]);
  const rerun = (rule: RuleResult): Timed => suiteWithout(rule, path.join(site, 'css/sb-admin-2.min.css'), project);
  const first = redcheck();
  const { error, rules, testRuns, counts }: Report = JSON.parse(first.stdout);
  if (error) throw new Error(error);
  // The two take turns, since a shared machine's speed drifts.
  const half = Math.floor(rules.length / 2);
  const [early, middle, late, last] = [
    rules.slice(0, half).map(rerun),
    redcheck(),
    rules.slice(half).map(rerun),
    redcheck(),
  ];
  const reruns = [...early, ...late];
  const redcheckMs = median([first.ms, middle.ms, last.ms]);
  const rerunsMs = reruns.reduce((sum, { ms }) => sum + ms, 0);
  const passingMs = median(reruns.flatMap(({ status, ms }) => (status === 0 ? ms : [])));
  const agreed = rules.filter(({ outcome }, at) => (outcome === 'caught') === (reruns[at]?.status !== 0)).length;

  const outcomes = Object.entries(counts).flatMap(([outcome, amount]) => (amount ? `${amount} ${outcome}` : []));
  return [
    { what: `redcheck of ${rules.length} rules (${outcomes.join(', ')})`, measured: duration(redcheckMs) },
    { what: `All ${pages.length * 2} tests, run with each rule deleted`, measured: duration(rerunsMs) },
    { what: 'One passing run of those tests', measured: duration(passingMs) },
    { what: 'Runs of a test', measured: `${testRuns} in place of ${pages.length * 2 * rules.length}` },
    { what: 'Rules that are caught exactly when the rerun fails', measured: `${agreed} of ${rules.length}` },
    speedUp('redcheck against the reruns', rerunsMs / redcheckMs, 5),
  ];
}
