import fs from 'node:fs';
import { FINDINGS } from '../../support/audit/finding.js';
import { startRun } from '../../support/runs/history.js';
import { saveWalk } from '../../support/walk/record.js';
import { CHANGED, expect, PASSED, SIGHTED, test } from './fixtures.js';

const VIEWPORT = { fullPage: false };

test.use({ viewport: { width: 1100, height: 620 } });

/** One pointer and one focus could show only one control's state in an image. */
async function pointAtEverything(page) {
  const cdp = await page.context().newCDPSession(page);
  const { root } = await cdp.send('DOM.getDocument');
  await cdp.send('CSS.enable');
  const selector = 'a, button, .field, .divider';
  const { nodeIds } = await cdp.send('DOM.querySelectorAll', { nodeId: root.nodeId, selector });
  const forcedPseudoClasses = ['hover', 'focus-visible', 'focus-within'];
  await Promise.all(nodeIds.map((nodeId) => cdp.send('CSS.forcePseudoState', { nodeId, forcedPseudoClasses })));
}

test('controls show that they are pointed at', async ({ page }) => {
  for (const [name, address, last] of [
    ['runs', '', '4 changed'],
    ['run', `runs/${CHANGED}`, 'height: 140px;'],
    ['findings', `runs/${SIGHTED}`, 'Start reviewing'],
  ]) {
    await page.goto(`/#/${address}`);
    await expect(page.getByText(last)).toBeVisible();
    await pointAtEverything(page);
    await expect(page).toMatchGolden(`states/pointed-${name}`, VIEWPORT);
  }
});

test('the slider alone, in the theme that was chosen', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`/#/runs/${CHANGED}?shot=orders@768`);
  await expect(page.getByText('History')).toBeVisible();
  for (const key of '2wt') await page.keyboard.press(key);
  await expect(page.getByRole('slider')).toBeVisible();
  await pointAtEverything(page);
  await expect(page).toMatchGolden('states/slider', VIEWPORT);
  await page.mouse.move(300, 500);
  await page.mouse.down();
  await expect(page.locator('.pane')).toHaveCSS('cursor', 'grabbing');
});

test('the dialogs', async ({ page }) => {
  // A loaded page's first route can miss the request that follows it at once.
  await page.route('**/summary.md', (route) => route.fulfill({ body: '' }));
  await page.goto(`/#/runs/${PASSED}`);
  await expect(page.getByText('List the unchanged shots')).toBeVisible();
  for (const key of 't?') await page.keyboard.press(key);
  await expect(page.getByText('Point at the next cause')).toBeVisible();
  await expect(page).toMatchGolden('states/keys', VIEWPORT);
  await page.keyboard.press('Escape');

  await page.keyboard.press('s');
  await expect(page.getByRole('button', { name: 'Copy Markdown' })).toBeDisabled();
  await expect(page.getByRole('dialog')).toMatchGolden('states/save');
  await page.keyboard.press('Escape');

  const json = { state: 'running', progress: { done: 3, total: 8, label: 'orders@375' }, output: 'Building the app' };
  await page.route('**/api/rerun', (route) => route.fulfill({ json }));
  await page.keyboard.press('.');
  await expect(page.getByText('3 of 8')).toBeVisible();
  await expect(page.getByRole('dialog')).toMatchGolden('states/rerun');
});

test('a missing image, a rejection and a refusal', async ({ page, review }) => {
  await review.decide('rejected', ['orders@375'], { reason: 'Too tight' });
  await page.route('**/images/*', (route) => route.fulfill({ status: 404, json: { error: 'It is missing.' } }));
  await page.goto(review.at('?shot=orders@375'));
  await expect(page.getByText('This image cannot be shown')).toBeVisible();
  await page.route('**/decisions', (route) => route.fulfill({ status: 409, json: { error: 'Run `check` again.' } }));
  await page.keyboard.press('a');
  await expect(page.getByRole('alert').getByText('again.')).toBeVisible();
  await expect(page).toMatchGolden('states/refusal', { ...VIEWPORT, mask: ['.trail'] });
});

test('a crowded run, with folders and a flaky shot', async ({ page, review }) => {
  review.rewrite((record, shots) => {
    const names = [...'abcde'].map((name) => `account/settings/billing/addresses/${name}@375`);
    record.shots = [...names, 'delivery@375'].map((name) => ({ ...shots['returns@375'], name }));
  });
  await page.goto(review.at());
  await expect(page.getByText('See all 6')).toBeVisible();
  await expect(page.locator('.row .badge')).toHaveText('flaky');
  await expect(page).toMatchGolden('states/crowded', { ...VIEWPORT, mask: ['.trail'] });
});

test('no runs', async ({ page, review, project }) => {
  fs.rmSync(project.path('.paintproof/runs'), { recursive: true });
  await page.goto(review.url);
  await expect(page.getByText('npx paintproof check')).toBeVisible();
  await expect(page.getByRole('main')).toMatchGolden('states/no-runs');
});

test("an audit's finding", async ({ page, review, project }) => {
  const run = await startRun(project.dir, { command: 'audit' });
  await run.addEntry(FINDINGS, {
    ...{ page: '/orders', rule: 'collision', where: 'nav', widths: [375, 520], audited: [320, 1400], width: 375 },
    ...{ message: 'nav covers h1.', selectors: ['nav', 'h1'], repeats: 0, alike: [], symptoms: [], isKnown: false },
    picture: await run.addImage(project.read(review.imagePath('orders@375'))),
  });
  const { id } = await run.finish({ exitStatus: 1 });
  await page.goto(review.at(`?entry=${FINDINGS}/0`, id));
  await expect(page.getByRole('img', { name: 'The page at 375 px' })).toBeVisible();
  await expect(page.getByRole('main')).toMatchGolden('states/finding');
});

test("a walk's storyboard", async ({ page, review, project }) => {
  const run = await startRun(project.dir, { command: 'walk' });
  const picture = await run.addImage(project.read(review.imagePath('orders@768')));
  const steps = [{ step: 'Save', status: 'failed', ms: 120, error: 'It never came.', picture, screenshot: picture }];
  await saveWalk(run, { version: 1, id: 'saving', walk: 'saving', mode: 'straight', ok: false, finished: true, steps });
  const { id } = await run.finish({ exitStatus: 1 });
  await page.goto(review.at('?entry=walks/0', id));
  await expect(page.getByText('When it failed')).toBeVisible();
  await expect(page.getByRole('main')).toMatchGolden('states/storyboard');
});
