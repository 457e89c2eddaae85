import axe from 'axe-core';
import { expect, SIGHTED, test } from '../web/fixtures.js';
import { FAULTS, page as pageOf } from './cases.js';

test.slow();

const EVERY_WIDTH = { widths: [320, 1400] };

test('the review UI passes its own audit', { tag: '@long' }, async ({ page, review }) => {
  const screens = [review.url, review.at(), review.at('?shot=orders%40375'), review.at('?entry=sightings/0', SIGHTED)];
  for (const screen of screens) {
    await page.goto(screen);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect.soft(page, screen).toPassAudit(EVERY_WIDTH);
  }
});

test('a finding is shown with its picture and a bar of its widths', async ({ page, review, project }) => {
  project.write({ 'wide/table.html': pageOf(FAULTS['a table that spills and leaves the screen'][2]) });
  const { json } = await project.cli(['audit', 'wide', '--widths', '560-760', '--json']);
  const [{ message, widths }] = json.findings;
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(review.at('?entry=audit-findings/0', json.run));
  await expect(page.getByRole('region', { name: 'Details' })).toContainText(message);
  await expect(page.getByRole('figure')).toContainText(`560${widths.join('-')} px760`);
  const [track, affected] = await Promise.all(
    ['', ' > div'].map((part) => page.locator(`.width-bar-track${part}`).boundingBox()),
  );
  expect(affected.width / track.width).toBeCloseTo((widths[1] - 559) / 201, 2);

  await expect(page).toPassAudit(EVERY_WIDTH);
  await page.setViewportSize({ width: 375, height: 720 });
  await page.evaluate(axe.source);
  expect((await page.evaluate('axe.run()')).violations).toEqual([]);
});
