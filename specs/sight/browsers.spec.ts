import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { measureReadability, measureSight, scrollToReach } from 'paintproof/sight';
import { chromium } from 'playwright-core';
import { chooseBrowser } from '../../support/browser/locate.js';
import { expect, test } from '../helpers/test.js';
import { button, cover, gap, samples, show, wrap } from './cases.js';

const HALVED =
  gap(900) +
  wrap('width:120px;overflow:hidden', button('display:block')) +
  cover('top:900px;left:100px').replace('id=x', 'id=y') +
  gap(900);

async function expectHalvedButton(page) {
  const target = await show(page, `<meta name=viewport content="width=device-width">${HALVED}`);
  await page.evaluate(() => scrollTo(0, 800));
  const metrics = () => page.evaluate(() => [devicePixelRatio, innerWidth, innerHeight, scrollY]);
  const before = await metrics();
  expect((await measureSight(target)).summary).toMatch(/^50% of #t is seen: .*#x/);
  expect(await metrics()).toEqual(before);
  await page.evaluate(() => {
    x.style.width = 'auto';
    y.remove();
  });
  expect((await measureSight(target)).verdict).toBe('seen');
  expect((await measureReadability(target)).contrast).toBeCloseTo(6.2, 0);
}

test('a plain playwright-core browser, as a phone at device scale 2', async () => {
  await using browser = await chromium.launch({ executablePath: chooseBrowser({ headed: false }).executable });
  await expectHalvedButton(
    await browser.newPage({ deviceScaleFactor: 2, isMobile: true, viewport: { width: 400, height: 700 } }),
  );
});

test('a headed browser', async () => {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [display] = await once(xvfb.stdout, 'data');
    const env = { ...process.env, DISPLAY: `:${String(display).trim()}` };
    await using browser = await chromium.launch({
      executablePath: chooseBrowser({ headed: true }).executable,
      headless: false,
      env,
    });
    await expectHalvedButton(await browser.newPage());
  } finally {
    xvfb.kill();
  }
});

test("another site's frame, in a process of its own", async ({ serve }) => {
  const inner = (await serve({ '/': `${samples.head}${gap(500)}${button()}` })).replace('127.0.0.1', 'localhost');
  const outer = await serve({ '/': `${samples.head}${gap(900)}<iframe src="${inner}" style="border:0"></iframe>` });
  await using browser = await chromium.launch({
    executablePath: chooseBrowser({ headed: false }).executable,
    args: ['--site-per-process'],
  });
  const page = await browser.newPage();
  await page.goto(outer);
  const target = page.frameLocator('iframe').locator('#t');
  expect((await measureSight(target)).verdict).toBe('unseen');
  expect((await scrollToReach(target)).sight.verdict).toBe('seen');
  await page.evaluate(
    (html) => document.body.insertAdjacentHTML('beforeend', html),
    cover('position:fixed;left:120px;height:100%'),
  );
  expect((await measureSight(target)).summary).toBe('50% of #t is seen: covered by #x (position: fixed)');
});

test('a strict content security policy is neither in the way nor violated', async ({ page, serve }) => {
  const url = await serve({
    '/': (_, response) =>
      response
        .writeHead(200, {
          'content-type': 'text/html',
          'content-security-policy': "default-src 'none'; style-src 'self'; require-trusted-types-for 'script'",
        })
        .end('<link rel=stylesheet href=site.css><p id=t>Three findings <b>need a look</b></p><div id=x></div>'),
    '/site.css': '#t { opacity: 1 !important } #x { position: absolute; inset: 0 0 0 90px; background: tan }',
  });
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(url);
  expect((await measureSight(page.locator('#t'))).summary).toMatch(/^\d+% of #t is seen: covered by #x/);
  expect(complaints).toEqual([]);
});
