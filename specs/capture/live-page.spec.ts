import { PATIENCE_AFTER_ACTION_MS, resume } from '../../support/capture/settle.js';
import { takeShot } from '../../support/capture/shot.js';
import { decodePng } from '../../support/image/png.js';
import { block, expect, html, pixelsOf, test } from '../helpers/studio.js';
import { LAZY_PAGE, RED_PNG } from './pages.js';

async function draw(page, options) {
  const { png } = await takeShot(page, {
    timeout: 30_000,
    ignoreRequests: [],
    patience: PATIENCE_AFTER_ACTION_MS,
    isAwaited: true,
    ...options,
  });
  await resume(page);
  return png;
}

test('lazy content is in the shot, and scroll positions and markup are restored', async ({ page, serve }) => {
  const list = `<div id=list style="height:50px;overflow:auto">${block('#ddd', 200)}</div><p class=clock>12:00</p><input>`;
  await page.goto(await serve({ '/': LAZY_PAGE + list, '/red.png': RED_PNG }));
  await page.locator('input').focus();
  await page.evaluate('scrollTo(0, 1234); list.scrollTop = 77');
  const state =
    "[scrollY, list.scrollTop, document.activeElement.outerHTML, document.querySelector('.clock').outerHTML, document.images[0].loading]";
  const before = await page.evaluate(state);
  const png = await draw(page, { mask: ['.clock'] });
  expect([pixelsOf(png, '#ff0000'), pixelsOf(png, '#00ff00')]).toEqual([400, 1280 * 40]);
  expect(await page.evaluate(state)).toEqual(before);
  await expect(page.locator('#observed')).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
});

test('a resize handler never fires, so the sidebar is in the shot and stays', async ({ page, serve }) => {
  const body = `<nav style="width:100px">${block('#00ff00', 3000)}</nav><script>
    const collapse = () => document.querySelector('nav').remove();
    onresize = matchMedia('(max-width: 600px)').onchange = collapse;
  </script>`;
  await page.goto(await serve({ '/': html(body) }));
  for (let shot = 0; shot < 4; shot++) expect(pixelsOf(await draw(page), '#00ff00')).toBe(300_000);
  await expect(page.locator('nav')).toBeAttached();
  expect(await page.evaluate('[innerWidth, innerHeight]')).toEqual([1280, 720]);
});

test('short timers are run, a toast stays, and time and animations go on afterwards', async ({ page, serve }) => {
  const body = `<style>@keyframes spin{to{rotate:1turn}}</style><p style="animation:spin 1s infinite">x</p>
    <div id=toast>${block('#00ff00')}</div><script>
    function save() {
      setTimeout(() => document.body.insertAdjacentHTML('beforeend', '${block('#0000ff')}'), 1400);
      setTimeout(() => toast.remove(), 60_000);
      setInterval(() => {}, 50);
    }</script>`;
  await page.goto(await serve({ '/': html(body) }));
  await page.evaluate('save()');
  const png = await draw(page);
  expect([pixelsOf(png, '#00ff00'), pixelsOf(png, '#0000ff')]).toEqual([1280 * 40, 1280 * 40]);
  expect(await page.evaluate('document.getAnimations().map((a) => [a.playState, a.playbackRate])')).toEqual([
    ['running', 1],
  ]);
  const start = await page.evaluate('Date.now()');
  await page.evaluate('new Promise((done) => setTimeout(() => requestAnimationFrame(done), 30))');
  expect(await page.evaluate('Date.now()')).toBeGreaterThanOrEqual(start + 29);
});

test('elements are taken from scrollers, frames and the scrolled viewport', async ({ page, serve }) => {
  const box = (id, colour) => `<div id=${id} style="width:30px;height:20px;background:${colour}"></div>`;
  const body = `${block('#eee', 2000)}<div style="height:90px;overflow:auto">${block('#eee', 500)}${box('deep', '#ff0000')}</div>
    <iframe src=/inner></iframe><div style="position:fixed;top:9px">${box('pinned', '#0000ff')}</div>${block('#eee', 2000)}`;
  await page.goto(await serve({ '/': html(body), '/inner': html(block('#eee', 400) + box('framed', '#00ff00')) }));
  await page.evaluate('scrollTo(0, 500)');
  const elements = {
    '#ff0000': page.locator('#deep'),
    '#00ff00': page.frameLocator('iframe').locator('#framed'),
    '#0000ff': page.locator('#pinned'),
  };
  for (const [colour, element] of Object.entries(elements)) {
    const png = await draw(page, { element });
    expect({ ...decodePng(png), data: pixelsOf(png, colour) }, colour).toEqual({ width: 30, height: 20, data: 600 });
    expect(await page.evaluate('scrollY')).toBe(500);
  }
  expect(pixelsOf(await draw(page, { fullPage: false }), '#0000ff')).toBe(600);
  await expect(draw(page, { element: page.locator('div') })).rejects.toThrow(/matches \d+ elements/);
});

test("a page under Playwright's own paused clock is still taken", async ({ page, serve }) => {
  await page.clock.install();
  await page.goto(await serve({ '/': html(block('#00ff00')) }));
  await page.clock.pauseAt(Date.now() + 60_000);
  expect(pixelsOf(await draw(page), '#00ff00')).toBe(1280 * 40);
});

for (const isMobile of [false, true]) {
  test.describe(isMobile ? 'on a phone' : 'on a dense screen', () => {
    test.use({ isMobile, deviceScaleFactor: 2, viewport: { width: 400, height: 600 } });

    test('the device is emulated in the shot and after it', async ({ page, serve }) => {
      const body = `<meta name=viewport content="width=device-width"><div style="height:900px"></div>
        <style>@media (min-resolution: 2dppx){div{background:#00ff00}}</style><script>resizes = 0; onresize = () => resizes++</script>`;
      await page.goto(await serve({ '/': html(body) }));
      const device =
        '[devicePixelRatio, innerWidth, screen.width, screen.orientation.type, "orientation" in window, resizes]';
      for (const width of [400, 500]) {
        await page.setViewportSize({ width, height: 600 });
        await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
        const before = await page.evaluate(device);
        expect(pixelsOf(await draw(page), '#00ff00')).toBe(width * 900 * 4);
        expect(await page.evaluate(device)).toEqual(before);
      }
      await page.setViewportSize({ width: 320, height: 600 });
      await page.reload();
      expect(await page.evaluate('[innerWidth, devicePixelRatio]')).toEqual([320, 2]);
    });
  });
}

test('a layer that is drawn afresh keeps its markup and focus, and starts no transition', async ({ page, serve }) => {
  const body = `<div id=layer style="will-change: transform; transition: 9s; translate: 0.4px;"><input autofocus></div>
    ${block('#ddd', 2000)}<script>events = []; ontransitionrun = layer.firstChild.onblur = (event) => events.push(event.type)</script>`;
  await page.goto(await serve({ '/': html(body) }));
  await page.locator('input').focus();
  const state = '[layer.cloneNode().outerHTML, document.getAnimations().length, events]';
  const before = await page.evaluate(state);
  await draw(page);
  expect(await page.evaluate(state)).toEqual(before);
});

test('the page hears once of each place that it was scrolled to', async ({ page, serve }) => {
  const body = `${block('#ddd', 1000)}<script>heard = []; onscroll = () => heard.push(scrollY)</script>`;
  await page.goto(await serve({ '/': html(body) }));
  await draw(page);
  await page.evaluate('scrollTo(0, 50)');
  await expect.poll(() => page.evaluate('heard')).toEqual([280, 0, 50]);
});
