import axe from 'axe-core';
import { RULES } from '../../support/redcheck/record.js';
import { startRun } from '../../support/runs/history.js';
import { expect, test } from './fixtures.js';

test("a redcheck's survivor comes first, with its place and both pictures", async ({ page, review, project }) => {
  const run = await startRun(project.dir, { command: 'redcheck' });
  const imageOf = (role) => run.addImage(project.read(review.imagePath('orders@375', role)));
  const [before, after, diff] = await Promise.all(['expected', 'actual', 'diff'].map(imageOf));
  const rule = { context: [], declarations: ['z-index: 1'], test: 'cart.spec.ts › shows the price', tests: 2 };
  await run.addEntry(RULES, { ...rule, outcome: 'caught', selector: '.total', message: 'Expected: seen' });
  await run.addEntry(RULES, {
    ...rule,
    outcome: 'survived',
    selector: '.price',
    source: 'css/cart.css:41',
    images: { before, after, diff, pair: diff },
  });
  const { id } = await run.finish({ exitStatus: 1 });

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(review.at('?entry=rules/0', id));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('.price');
  await expect(page.getByLabel('Details').getByText('css/cart.css:41')).toBeReadable();
  for (const name of ['With the rule', 'Without it']) await expect(page.getByRole('img', { name })).toBeVisible();

  await page.setViewportSize({ width: 375, height: 720 });
  await page.keyboard.press('j');
  await expect(page.getByText('Caught: a test failed without it.')).toBeReadable();
  await expect(page.getByText('cart.spec.ts › shows the price')).toBeSeen();
  await page.evaluate(axe.source);
  expect(await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id))).toEqual([]);
});
