import { stripVTControlCharacters } from 'node:util';
import { decodePng } from '../../support/image/png.js';
import { expect, test } from '../helpers/test.js';
import { button, cover, show } from './cases.js';

const NOW = { timeout: 1 };
const failureOf = (assertion) =>
  assertion.then(
    () => 'passed',
    ({ message }) => stripVTControlCharacters(message),
  );

test('a half-covered element fails both forms, and `atLeast` draws the line', async ({ page }) => {
  const target = await show(page, button() + cover('left:100px'));
  expect(await failureOf(expect(target).toBeSeen(NOW))).toBe(
    [
      'expect(locator).toBeSeen() failed',
      '',
      "Locator:  locator('#t')",
      'Expected: all of it is seen',
      'Received: 50% of #t is seen: covered by #x (position: absolute)',
      'Timeout:  1ms',
    ].join('\n'),
  );
  expect(await failureOf(expect(target).not.toBeSeen(NOW))).toContain('Expected: none of it is seen');
  expect(await failureOf(expect(target).toBeSeen({ atLeast: 0.6, ...NOW }))).toContain('at least 60%');
  await expect(target).toBeSeen({ atLeast: 0.5 });
  await expect(target).not.toBeSeen({ atLeast: 0.6 });

  const picture = decodePng(test.info().attachments[0].body);
  const colourAt = (x, y) => [...picture.data.subarray((y * picture.width + x) * 4).subarray(0, 3)];
  expect({ seen: colourAt(25, 25), hidden: colourAt(170, 25), culprit: colourAt(99, 150) }).toEqual({
    seen: [0x15, 0x58, 0xd6],
    hidden: [247, 107, 142],
    culprit: [255, 153, 0],
  });
});

test('`atLeast: 0` still needs something to be seen', async ({ page }) => {
  const target = await show(page, button('visibility:hidden'));
  expect(await failureOf(expect(target).toBeSeen({ atLeast: 0, ...NOW }))).toContain('none of #t is seen');
});

test('it retries until the element has come, and its cover has gone', async ({ page }) => {
  const target = await show(page, cover());
  const seen = expect(target).toBeSeen({ timeout: 60_000 });
  await page.evaluate((html) => document.body.insertAdjacentHTML('afterbegin', html), button());
  await expect(target).not.toBeSeen();
  await page.evaluate(() => x.remove());
  await seen;
});

test('it retries through navigations', async ({ page, serve }) => {
  const hop = (to) =>
    `${button('opacity:0')}<script>new MutationObserver(() => { location = '${to}' }).observe(t, { attributes: true })</script>`;
  // The probe has to write this inline, which sets off the navigation in the middle of a measurement.
  const trap = '<style>#t { box-shadow: none !important }</style>';
  await page.goto(await serve({ '/': trap + hop('/next'), '/next': trap + hop('/last'), '/last': button() }));
  await expect(page.locator('#t')).toBeSeen({ timeout: 60_000 });
  expect(page.url()).toContain('/last');
});

test('no element, several elements, no verdict and bad arguments', async ({ page }) => {
  await show(page, '<p>One<p>Two</p><hr>');
  await expect(page.locator('#gone')).not.toBeSeen();
  expect(await failureOf(expect(page.locator('#gone')).toBeSeen(NOW))).toContain('no element matches');
  expect(await failureOf(expect(page.locator('#gone')).not.toStayInside(NOW))).toContain('no element matches');
  expect(await failureOf(expect(page.locator('p')).not.toBeSeen())).toContain('strict mode violation');
  expect(await failureOf(expect(page.locator('hr')).not.toBeReadable(NOW))).toContain(
    'no verdict is possible: hr has no text',
  );
  expect(await failureOf(expect(page.locator('hr')).toBeSeen({ atLeast: 50 }))).toContain('from 0 to 1');
  expect(await failureOf(expect(page).toBeSeen())).toContain('Locator');
});

test('soft failures of a merged expect are reported, and recorded for review with their pictures', async ({
  project,
}) => {
  project.spec('').write({
    'specs/main.spec.ts': `
      import { expect as base, mergeExpects, mergeTests, test as plain } from '@playwright/test';
      import * as paintproof from 'paintproof';
      const test = mergeTests(plain.extend({ words: 'Saved' }), paintproof.test);
      const expect = mergeExpects(base.extend({ toBeFine: () => ({ pass: true, message: () => '' }) }), paintproof.expect);
      test('faint', async ({ page, words }) => {
        await page.setContent('<p style="color:#ccc;pointer-events:none">' + words);
        const soft = expect.configure({ timeout: 1 }).soft;
        await soft(page.locator('p')).toBeReadable();
        await soft(page.locator('p')).toBeSeen();
        await soft(page.locator('p')).toBeReachable();
        expect(1).toBeFine();
      });`,
  });
  const { status, output } = await project.playwright();
  expect(status).toBe(1);
  expect(output).toMatch(/toBeReadable\(\) failed.*Timeout: +1ms.*toBeReachable\(\) failed/s);
  const entries = project.list('.paintproof/**/entries/sightings/*.json').map((file) => JSON.parse(project.read(file)));
  expect(entries).toMatchObject([
    {
      test: 'specs/main.spec.ts › faint',
      matcher: 'toBeReadable',
      message: expect.stringContaining('#cccccc on #ffffff'),
    },
    { matcher: 'toBeReachable', locator: "locator('p')" },
  ]);
  expect(project.list(`.paintproof/**/images/${entries[0].picture}.png`)).toHaveLength(1);
});
