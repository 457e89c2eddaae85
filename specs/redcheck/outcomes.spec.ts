import fs from 'node:fs';
import { decodePng } from '../../support/image/png.js';
import { expect, test } from '../helpers/test.js';
import { byName, QUICK } from './helpers.js';

const page = (body) => `<!doctype html><link rel="stylesheet" href="site.css">${body}`;
/** The price lies under a banner, unless its rule lifts it. */
const covered = (name) =>
  page(
    `<p class="${name}">$12</p><div style="position: absolute; inset: 0 0 auto; height: 60px; background: #00f"></div>`,
  );

const CSS = `.weak { position: relative; z-index: 1; background: #f00 }
.twin { position: relative; z-index: 1; background: #fff }
.button { position: relative; z-index: 1 }
.hand { cursor: pointer }
.absent { color: red }
@media (max-width: 100px) { .narrow { color: red } }
.folded { color: red }
.passing:hover { background: gold }
.theme { --ink: red }
.flaky { color: red }
.worn { width: 41px }
.thrown { width: 41px }
.fatal { width: 41px }
.serial { width: 41px }`;

const SPECS = `import fs from 'node:fs';
const runNumber = (name) => (fs.appendFileSync(name + '.log', '.'), fs.readFileSync(name + '.log').length);
const isOff = async (page, name) => {
  await page.goto('/one.html?' + name);
  return (await page.locator('p').boundingBox()).width !== 41;
};

test('visible', async ({ page }) => {
  await page.goto('/weak.html');
  await expect(page.getByText('$12')).toBeVisible();
});
test('seen', async ({ page }) => {
  await page.goto('/twin.html');
  await expect(page.getByText('$12')).toBeSeen();
});
test('clicks', async ({ page }) => {
  await page.goto('/button.html');
  await page.getByText('$12').click({ timeout: 3000 });
});
test('opens a page', ({ page }) => page.goto('/quiet.html'));
test('hovers and leaves', async ({ page }) => {
  await page.goto('/one.html?passing');
  await page.locator('p').hover();
  await page.goto('about:blank');
});
test('draws from a variable', ({ page }) => page.goto('/canvas.html'));
test('fails once', async ({ page }) => {
  await page.goto('/one.html?flaky');
  expect(runNumber('flaky')).not.toBe(2);
});
test('fails from its second run on', async ({ page }) => {
  await page.goto('/one.html?worn');
  expect(runNumber('worn')).toBe(1);
});
test('throws', async ({ page }) => {
  if (await isOff(page, 'thrown')) null.width;
});
test('exits', async ({ page }) => {
  if (await isOff(page, 'fatal')) process.exit(3);
});
test.describe.serial('one page', () => {
  let shared;
  test.beforeAll(async ({ browser }) => { shared = await browser.newPage(); });
  test.afterAll(() => shared.close());
  test('opens it', () => shared.goto('/one.html?serial'));
  test('measures it', async () => expect((await shared.locator('p').boundingBox()).width).toBe(41));
});`;

test('each rule ends as what it is, and toBeVisible is exposed where toBeSeen is caught', async ({ project }) => {
  test.slow();
  project
    .write({
      'site/site.css': CSS,
      'site/weak.html': covered('weak'),
      'site/button.html': covered('button'),
      'site/twin.html': covered('twin'),
      'site/quiet.html': page('<p class="hand narrow">Text</p><div hidden><p class="folded">More</p></div>'),
      'site/one.html': page(
        "<p>Text</p><script>document.querySelector('p').className = location.search.slice(1)</script>",
      ),
      'site/canvas.html': page(`<canvas class="theme"></canvas><script>
        const canvas = document.querySelector('canvas'), pen = canvas.getContext('2d');
        pen.fillStyle = getComputedStyle(canvas).getPropertyValue('--ink');
        pen.fillRect(0, 0, 10, 10);</script>`),
    })
    .configure({ app: { dir: 'site', build: 'echo built >> builds.txt' } })
    .spec(SPECS, QUICK);

  const { status, json, stderr } = await project.cli(['redcheck', '--json', '--sheet', 'site/site.css'], {
    env: { PAINTPROOF_PROGRESS: '1' },
  });

  expect(byName(json, ({ outcome, test, message }) => `${outcome}: ${test?.split(' › ').at(-1) ?? message}`)).toEqual({
    '.weak': 'survived: visible',
    '.twin': 'caught: seen',
    '.button': 'caught: clicks',
    '.hand': 'no effect: undefined',
    '.absent': 'not reached: It matches nothing that is on show in a test.',
    '.narrow': 'not reached: It matches nothing that is on show in a test.',
    '.folded': 'not reached: It matches nothing that is on show in a test.',
    '.passing:hover': 'survived: hovers and leaves',
    '.theme': 'survived: draws from a variable',
    '.flaky': 'survived: fails once',
    '.worn': expect.stringMatching(/^inconclusive: .* fails with the rule back too/),
    '.thrown': expect.stringMatching(/^inconclusive: .* not at an assertion.*TypeError/),
    '.fatal': expect.stringMatching(/^inconclusive: .* crashed/),
    '.serial': 'caught: measures it',
  });
  expect([String(project.read('builds.txt')), String(project.read('site/site.css'))]).toEqual(['built\n', CSS]);
  expect(byName(json, ({ tests }) => tests)).toMatchObject({ '.weak': 1, '.absent': 0, '.serial': 2 });
  expect([status, json.ok]).toEqual([1, false]);
  expect(stderr).toMatch(/^\d+\/\d+ tests with a rule off, about \d+ (s|min) left$/m);

  const [weak] = json.rules;
  expect(weak).toMatchObject({ source: 'site/site.css:1', page: '/weak.html' });
  const colourAt = (file) => {
    const { data, width } = decodePng(fs.readFileSync(file));
    return [...data.subarray((20 * width + 200) * 4).subarray(0, 3)];
  };
  expect(colourAt(weak.images.before)).toEqual([255, 0, 0]);
  expect(colourAt(weak.images.after)).toEqual([0, 0, 255]);
  expect(byName(json, ({ pixels }) => pixels)['.theme']).toBe(100);

  const summary = String(project.read(`.paintproof/runs/${json.run}/logs/redcheck.log`));
  expect(summary).toContain('site/site.css:1  .weak');
  expect(summary).toContain(`Before and after: .paintproof/runs/${json.run}/images/`);
  expect(summary).toContain('failed  4 survived, 3 not reached, 3 inconclusive, 1 no effect, 3 caught');
});
