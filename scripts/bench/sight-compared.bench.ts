// Also writes docs/matchers-compared.md, which holds no timing and so is the same on every run.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { markdownTable } from 'markdown-table';
import type { Locator, Page } from 'playwright-core';
import { writeAtomic } from '../../support/host/files.js';
import { measureSight } from '../../support/sight/index.js';
import type { Figure } from './measure.js';
import { REPO } from './project.js';
import { withPage } from './sight-pages.js';

const CASES_FILE = 'specs/sight/sample-cases.json';

interface Case {
  name: string;
  expect: string;
  body: string;
}

interface Samples {
  viewport: { width: number; height: number };
  head: string;
  target: string;
  cases: Case[];
}

/** A check that can only say yes or no is right when it says yes to `seen` alone. */
type Check = (target: Locator) => Promise<boolean | string>;

const CHECKS: Record<string, Check> = {
  '`toBeVisible`': (target) => target.isVisible(),
  '`toBeInViewport({ ratio: 1 })`': (target) =>
    target.evaluate(
      (element) =>
        new Promise<boolean>((resolve) =>
          new IntersectionObserver(([entry]) => resolve(entry?.intersectionRatio === 1)).observe(element),
        ),
    ),
  '`elementFromPoint` at the centre': (target) =>
    target.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains((element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2));
    }),
  '`toBeSeen`': async (target) => (await measureSight(target, { blame: false })).verdict,
};

function mark(answer: boolean | string, truth: string): string {
  if (answer === truth || answer === (truth === 'seen')) return 'right';
  return answer === true || answer === 'seen' ? '**false green**' : truth === 'seen' ? '**false alarm**' : '**wrong**';
}

async function markAll(page: Page, { viewport, head, target, cases }: Samples): Promise<string[][]> {
  await page.setViewportSize(viewport);
  const rows: string[][] = [];
  for (const { body, expect } of cases) {
    await page.goto('about:blank');
    await page.setContent(head + body);
    const row: string[] = [];
    for (const check of Object.values(CHECKS)) row.push(mark(await check(page.locator(target)), expect));
    rows.push(row);
  }
  return rows;
}

export default async (): Promise<Figure[]> => {
  const samples: Samples = JSON.parse(readFileSync(path.join(REPO, CASES_FILE), 'utf8'));
  const { cases } = samples;
  const rows = await withPage((page) => markAll(page, samples));
  const names = Object.keys(CHECKS);
  const total = (column: number, word: string): number => rows.filter((row) => row[column]?.includes(word)).length;
  const totals = names.map((name, column) => [
    name,
    ...['right', 'green', 'alarm'].map((word) => String(total(column, word))),
  ]);
  const page = [
    '# toBeSeen against the stock checks',
    `\`npm run bench -- sight-compared\` writes this page from the ${cases.length} model-labelled cases in \`${CASES_FILE}\`. Do not edit it.`,
    'A stock check is right when it passes a `seen` case and fails the others. [`toBeSeen`](matchers.md) must also tell `partial` from `unseen`.',
    markdownTable([['Check', 'Right', 'False greens', 'False alarms'], ...totals]),
    markdownTable([
      ['Case', 'Truth', ...names],
      ...cases.map(({ name, expect }, index) => [name, expect, ...(rows[index] ?? [])]),
    ]),
  ];
  await writeAtomic(path.join(REPO, 'docs/matchers-compared.md'), `${page.join('\n\n')}\n`);
  return totals.map(([name, right]) => ({
    what: `Sample cases that ${name} gets right`,
    measured: `${right} of ${cases.length}`,
  }));
};
