import axe from 'axe-core';
import { startRun } from '../../support/runs/history.js';
import { Library } from '../../web/server/library.js';
import { saveRun } from '../../web/server/save.js';
import { test as base, button, expect, pressing, SOON } from './helpers.js';

const test = base.extend({ run: async ({ project }, use) => use(await startRun(project.dir, { command: 'walk' })) });

test('the review UI shows a walk as a storyboard, with a picture for each step taken', async ({
  take,
  run,
  project,
  page,
}) => {
  await take(button('save'), [pressing('save', { title: '<b>Save</b>' }), pressing('gone', SOON), pressing('after')]);
  const { id } = await run.finish({ exitStatus: 1 });
  await saveRun(new Library(project.dir), id, { report: project.path('report.html') });
  await page.goto(`file://${project.path('report.html')}`);
  await page.getByRole('link', { name: 'Failed at "gone": 2 passed, 1 failed, 1 blocked' }).click();

  const frames = page.getByRole('region', { name: 'Storyboard' }).getByRole('listitem');
  await expect(frames).toHaveText([
    /^1\. <b>Save<\/b>.*passed/,
    /failed.*Nothing matches/,
    /blocked.*Needs "gone"/,
    /passed/,
  ]);
  const widths = () => frames.getByRole('img').evaluateAll((images) => images.map((image) => image.naturalWidth));
  await expect.poll(widths).toEqual([1280, 1280, 1280]);
  await expect(frames.first().getByRole('img')).toBeSeen();

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.evaluate(axe.source);
  expect(await page.evaluate('axe.run({ preload: false }).then(({ violations }) => violations)')).toEqual([]);
  await expect(frames.nth(1).locator('pre')).toBeReachable();
});
