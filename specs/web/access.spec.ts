import axe from 'axe-core';
import { CHANGED, expect, PASSED, SIGHTED, test, UNSTABLE } from './fixtures.js';

/** An address in the app under test, a key to press there, and what must then be on show. */
const SCREENS = [
  ['#/', '', 'Add the delivery page'],
  [`#/runs/${CHANGED}`, '', 'Start reviewing'],
  [`#/runs/${CHANGED}?shot=orders@375`, '2', 'Approve'],
  [`#/runs/${CHANGED}?group=new`, 'A', 'Approve 2 shots?'],
  [`#/runs/${UNSTABLE}?shot=delivery@375`, '1', 'Second capture'],
  [`#/runs/${SIGHTED}?entry=sightings/0`, '?', 'Point at the next cause'],
  [`#/runs/${PASSED}`, 's', 'Copy Markdown'],
  ['#/runs/gone', '', 'Try again'],
];

async function violations(page) {
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}

for (const [colorScheme, width, tag] of [
  ['light', 1280, []],
  ['dark', 1280, '@long'],
  ['light', 375, '@long'],
]) {
  test(`every screen is readable and passes axe-core, ${colorScheme} at ${width} px`, { tag }, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await page.goto('/');
    await page.evaluate(axe.source);
    for (const [address, key, text] of SCREENS) {
      await page.goto(`/${address}`);
      await expect(page.locator('main h1')).not.toHaveText(address.includes('gone') ? '' : /^(This run|The runs)$/);
      await expect(page.locator('[aria-busy=true], .split-main:empty')).toHaveCount(0);
      if (key) await page.keyboard.press(key);
      await expect(page.getByText(text, { exact: true })).toBeReadable();
      expect(await violations(page), address).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(width);
      if (await page.getByRole('dialog').count()) await page.keyboard.press('Escape');
    }
    await page
      .getByRole('heading', { level: 2 })
      .evaluate((heading) => heading.after(document.createElement('button')));
    expect(await violations(page)).toEqual([expect.stringContaining('button-name')]);
  });
}
