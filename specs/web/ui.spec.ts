import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { CHANGED, expect, SIGHTED, test } from './fixtures.js';

test.use({ viewport: { width: 1400, height: 800 } });

const title = (page) => page.getByRole('heading', { level: 1 });
const image = (page, name = 'This run') => page.getByRole('img', { name, exact: true });
const rows = (page) => page.getByRole('navigation').getByRole('listitem');

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('a run is reviewed by keyboard alone', async ({ page, review }) => {
  await page.goto(review.url);
  await expect(title(page)).toHaveText('Runs');
  await press(page, 'j', 'Enter');
  await expect(page.getByRole('button', { name: 'Start reviewing' })).toBeVisible();
  await press(page, 'j');
  await expect(title(page)).toHaveText('index@375');
  expect(page.url()).toBe(review.at('?shot=index@375'));

  await press(page, 'a');
  await expect(title(page)).toHaveText('index@768');
  await press(page, 'm');
  await page.keyboard.type('a jarring gap');
  await press(page, 'Enter', 'r');
  await expect(title(page)).toHaveText('orders@375');
  await press(page, 'A');
  await expect(page.getByRole('dialog', { name: 'Approve 2 shots?' })).toBeVisible();
  await press(page, 'Enter');
  await expect(title(page)).toHaveText('returns@375');
  expect(review.changes()).toEqual({ 'index@375': 'approved', 'orders@375': 'approved', 'orders@768': 'approved' });

  await press(page, 'u');
  await expect(page.getByText('2 of 7 reviewed')).toBeSeen();
  expect(review.changes()).toEqual({ 'index@375': 'approved' });
  await page.goto(review.at('?shot=index@768'));
  await page.reload();
  await expect(page.getByText('a jarring gap')).toBeReadable();
  await press(page, 'k');
  await expect(title(page)).toHaveText('index@375');
  await press(page, '?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Approve, and go on');
});

test('a long list shows the shot that is asked for, and whatever is scrolled to', async ({ page, review }) => {
  review.rewrite((record, { 'orders@375': shot }) => {
    record.shots = Array.from({ length: 600 }, (_, at) => ({ ...shot, name: `page-${at}` }));
  });
  await page.goto(review.at('?shot=page-400'));
  await expect(rows(page).getByText('page-399', { exact: true })).toBeSeen();
  await page.locator('.shelves').evaluate((list) => list.scrollTo(0, 6000));
  await expect(rows(page).getByText('page-205', { exact: true })).toBeSeen();
  expect(await rows(page).count()).toBeLessThan(250);
});

test('a refusal is shown, and the page stays on the shot', async ({ page, review, project }) => {
  await page.goto(review.at('?shot=orders@375'));
  await expect(image(page)).toBeVisible();
  project.write({ 'goldens/orders@375.png': 'from a pull' });
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByRole('alert').getByText('has changed since this run')).toBeReadable();
  await expect(title(page)).toHaveText('orders@375');
});

test('search and filters narrow the list, and approving all keeps to it and spares the rejected', async ({
  page,
  review,
}) => {
  await review.decide('rejected', ['orders@375']);
  await page.goto(review.at());
  await expect(rows(page)).toHaveCount(7);
  await press(page, '/');
  await page.keyboard.type('site.css waiting');
  await expect(rows(page)).toHaveText(['orders@375', 'orders@768']);
  await press(page, 'Escape');
  await page.getByLabel('Filter').selectOption('flaky');
  await expect(rows(page)).toHaveText(['delivery@375flaky', 'delivery@768flaky']);
  await page.getByLabel('Filter').selectOption('open');
  await page.getByLabel('Width').selectOption('375');
  await page.getByRole('button', { name: 'Approve all 2' }).click();
  await page.getByRole('button', { name: 'Approve 2 shots' }).click();
  await expect(page.getByText('3 of 7 reviewed')).toBeVisible();
  expect(review.changes()).toEqual({ 'index@375': 'approved', 'returns@375': 'approved' });
});

test('the viewer outlines a cause on both images, and pans and zooms them together', async ({ page, review }) => {
  await page.goto(review.at('?shot=orders@375'));
  await page.getByRole('button', { name: /span.status.waiting/ }).hover();
  const [golden, candidate] = await page.locator('.pane').all();
  const outlineIn = (pane) =>
    pane
      .locator('.outline')
      .first()
      .evaluate(({ offsetLeft: x, offsetTop: y, offsetWidth: width }) => ({ x, y, width }));
  const [box] = review.record().shots.find(({ name }) => name === 'orders@375').causes[0].boxes.after;
  expect(Math.abs((await outlineIn(candidate)).width - box.width)).toBeLessThan(1);
  expect(await outlineIn(golden)).toEqual(await outlineIn(candidate));

  await press(page, 'c', 'n', 'n');
  await expect(page.getByLabel('Region', { exact: true })).toHaveText('2 of 2');
  await press(page, 'p', '+', '+');
  await expect(page.getByRole('button', { name: '800%' })).toBeVisible();
  const start = await outlineIn(candidate);
  await golden.hover({ position: { x: 100, y: 100 } });
  await page.mouse.down();
  await golden.hover({ position: { x: 130, y: 140 } });
  await page.mouse.up();
  await expect.poll(() => outlineIn(candidate)).toEqual({ ...start, x: start.x + 30, y: start.y + 40 });

  await golden.hover({ position: { x: 200, y: start.y + 40 + 12 } });
  await expect(page.getByTestId('loupe')).toContainText('#fdefc8 → #ffd9d2');
});

test('at 100% both panes show their images unscaled, whatever their own width', async ({ page, review }) => {
  await page.setViewportSize({ width: 1441, height: 800 });
  await page.goto(review.at('?shot=orders@375'));
  await expect(image(page)).toBeVisible();
  const headings = [];
  for (const sheet of await page.locator('.sheet').all()) {
    const { x, y } = await sheet.boundingBox();
    headings.push(await page.screenshot({ clip: { x: Math.round(x), y: Math.round(y), width: 370, height: 150 } }));
  }
  expect(headings.map((png) => png.equals(headings[0]))).toEqual([true, true]);
});

test('each mode shows its own image', async ({ page, review }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(review.at('?shot=orders@375'));
  const labels = () => page.locator('canvas').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  const pixels = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  await expect.poll(labels).toEqual(['Golden', 'This run']);
  await press(page, 'w');
  await expect(page.getByRole('navigation')).toBeHidden();
  await press(page, '2', ']');
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuenow', '60');
  const drawn = new Set();
  for (const [key, label] of [
    ['3', 'This run'],
    ['3', 'Golden'],
    ['4', 'Red changed, blue only moved'],
  ]) {
    await press(page, key);
    await expect.poll(labels).toEqual([label]);
    drawn.add(await pixels());
  }
  expect(drawn.size).toBe(3);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await press(page, '3');
  await expect(image(page, 'This run')).toBeVisible();
  await page.waitForFunction(() => document.querySelector('canvas').ariaLabel === 'Golden');
});

test("a saved report stands alone, and a page's text stays text in it and in the service", async ({
  page,
  review,
  project,
}) => {
  const markup = '</script><!--<img src=x onerror="document.title=1"> & #?%';
  review.rewrite((record, { 'orders@375': shot }) => {
    record.commit.subject =
      shot.name =
      shot.causes[0].selector =
      shot.causes[0].after =
      shot.causes[0].sourceLine =
        markup;
  });
  await page.goto(review.at());
  await page.getByRole('button', { name: 'Save report' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'HTML report' }).click(),
  ]);
  await download.saveAs(project.path('changed.html'));
  project.write({ 'sighted.html': await review.bytes(`runs/${SIGHTED}/report.html`) });
  await press(page, 'Escape');

  const problems = [];
  page.on('console', (message) => problems.push(message.text()));
  for (const url of [review.at(), pathToFileURL(project.path('changed.html')).href]) {
    await page.goto(url);
    await rows(page).getByText(markup).click();
    await expect(title(page)).toHaveText(markup);
    await expect(page.locator('ins')).toHaveText(markup);
    await expect(image(page)).toBeSeen({ atLeast: 0.9 });
    await expect(page.locator('img[src=x]')).toHaveCount(0);
    fs.rmSync(project.path('.paintproof/runs', CHANGED), { recursive: true, force: true });
  }
  await expect(page.getByRole('button', { name: /Approve|Run again/ })).toHaveCount(0);
  await page.goto(pathToFileURL(project.path('sighted.html')).href);
  await rows(page).click();
  await expect(image(page, 'What a reader saw')).toBeSeen();
  expect(problems).toEqual([]);
});

test('a check is run again from the page, with its progress, and the new run opens', async ({
  page,
  review,
  project,
  serve,
}) => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const html = { 'content-type': 'text/html' };
  const url = await serve({
    '/': 'Home',
    '/slow': (_request, response) => held.then(() => response.writeHead(200, html).end('Slow')),
  });
  project.configure({ app: { url }, pages: ['/', '/slow'], workers: 1 });
  review.rewrite((record) => Object.assign(record, { args: ['--widths', '300'] }));
  await page.goto(review.at());
  await page.getByRole('button', { name: 'Run again' }).click();
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('1 of 2 index@300', { timeout: 60_000 });
  release();
  await expect(rows(page)).toHaveText(['index@300', 'slow@300'], { timeout: 60_000 });
});

test('empty and error states say what to do', async ({ page, review, project }) => {
  fs.rmSync(project.path(review.imagePath('orders@375')));
  await page.goto(review.at('?shot=orders@375'));
  await expect(page.getByText('This image cannot be shown')).toBeSeen();
  await page.goto(review.at('?shot=nothing'));
  await expect(page.getByText('It has nothing named "nothing".')).toBeSeen();
  await page.goto(review.at('', 'gone'));
  await expect(page.getByText('There is no run "gone".')).toBeSeen();
  fs.rmSync(project.path('.paintproof/runs'), { recursive: true });
  await page.getByRole('link', { name: 'All runs' }).click();
  await expect(page.getByText('npx paintproof check')).toBeReadable();
  await page.route('**/api/**', (route) => route.abort());
  await page.reload();
  await expect(page.getByText('The review service does not answer.')).toBeSeen();
});
