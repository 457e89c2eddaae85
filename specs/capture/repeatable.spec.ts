import fs from 'node:fs';
import { PNG } from 'pngjs';
import { storedLayout } from '../../support/explain/layout.js';
import { sha256 } from '../../support/host/files.js';
import { requireFromPackage } from '../../support/host/installation.js';
import { decodePng, encodePng } from '../../support/image/png.js';
import { block, expect, html, pixelsOf, test } from '../helpers/studio.js';
import { BLINKING_GIF } from './pages.js';

const delayed = (body, ms) => (_, response) => setTimeout(() => response.end(body), ms());
const noise = Buffer.concat(Array.from({ length: 12_530 }, (_, seed) => Buffer.from(sha256(`${seed}`), 'hex')));
const NOISE_PNG = encodePng({ width: 333, height: 301, data: noise.subarray(0, 333 * 301 * 4) });

test('a scripted chart, spinners, a GIF, a caret, the date and random data give the same bytes', async ({ studio }) => {
  let loads = 0;
  const site = await studio({
    '/blink.gif': BLINKING_GIF,
    // Each load takes a different time, so anything that follows the real clock is caught elsewhere in its cycle.
    '/slow': delayed('', () => 130 * loads++),
    '/': html(`<canvas id=chart width=200 height=20></canvas><img src=/blink.gif width=20 height=20>
      <style>@keyframes spin{to{rotate:1turn}}@keyframes appear{from{opacity:0}}</style>
      <p style="width:40px;animation:spin 1s linear infinite">CSS</p><p id=spinner style="width:40px">JS</p>
      <div style="animation:appear 60s">${block('#0000ff')}</div>
      <svg width=60 height=20><rect width=9 height=9><animate attributeName=x to=50 dur=1.3s repeatCount=indefinite /></rect></svg>
      <input autofocus style="caret-color:#ff00ff"><p id=facts></p>
      <script>
        fetch('/slow');
        const start = Date.now(), context = chart.getContext('2d');
        context.fillStyle = '#00ff00';
        (function draw() {
          const share = Math.min(1, (Date.now() - start) / 2000);
          context.fillRect(0, 0, 200 * share, 20);
          if (share < 1) requestAnimationFrame(draw);
        })();
        (function spin(time) { spinner.style.rotate = time + 'deg'; requestAnimationFrame(spin); })(0);
        setInterval(() => (facts.textContent = [new Date().toISOString(), Math.random(), performance.now(),
          new Intl.DateTimeFormat('en', { second: 'numeric', fractionalSecondDigits: 3 }).format()].join(' ')), 70);
      </script>`),
  });
  const drawings = [await site.draw(), await site.draw(), await site.draw({}, 'confirmation')];
  expect(new Set(drawings.map(sha256)).size).toBe(1);
  const painted = ['#00ff00', '#ff0000', '#0000ff', '#ff00ff'].map((colour) => pixelsOf(drawings[0], colour));
  expect(painted).toEqual([4000, 400, 16_000, 0]);
});

test('the date, time zone and locale are pinned', async ({ studio }) => {
  const facts = '[new Date().toISOString(), new Date().getTimezoneOffset(), navigator.language].join()';
  const site = await studio(
    {
      '/': html(
        `<script>if (${facts} === '2031-05-06T07:08:09.000Z,0,en-US') document.write('${block('#00ff00')}')</script>`,
      ),
    },
    { now: '2031-05-06T07:08:09Z' },
  );
  expect(pixelsOf(await site.draw(), '#00ff00')).toBe(16_000);
});

test('something that never stops changing is unstable, and named', async ({ studio }) => {
  const site = await studio({
    '/': html(`<h1>Prices</h1><p>Now <span class=ticker></span></p><p>Steady</p>
      <script>setInterval(() => (document.querySelector('.ticker').textContent = crypto.randomUUID()), 100)</script>`),
  });
  const shot = await site.check();
  expect(shot.outcome).toBe('unstable');
  expect(shot.message).toContain('mask: ["span.ticker"]');
  expect((await site.check({ mask: ['span.ticker'] })).outcome).toBe('new');
});

test('an image shown at two sizes does not depend on which was drawn first', async ({ studio }) => {
  const page = (late) =>
    html(`<img src=/noise.png width=25><img src=/noise.png width=90><script>
      const image = document.images[${late}];
      image.style.visibility = 'hidden';
      fetch('/slow').then(() => (image.style.visibility = ''));
    </script>`);
  const site = await studio({
    '/noise.png': NOISE_PNG,
    '/slow': delayed('', () => 300),
    '/small-first': page(1),
    '/large-first': page(0),
  });
  expect(sha256(await site.draw({ path: '/small-first' }))).toBe(sha256(await site.draw({ path: '/large-first' })));
});

test('a spinner is drawn at its start, however far the compositor lags', async ({ studio }) => {
  const slowToDraw = '<p style="margin:0;height:9px;box-shadow:0 0 60px red">'.repeat(30);
  const site = await studio({
    '/slow': delayed('', () => 40),
    '/': html(`<style>@keyframes spin{to{transform:rotate(1turn)}}</style><img src=/slow hidden>
      <p style="width:40px;animation:spin .3s linear infinite">Wait</p>${slowToDraw}`),
  });
  const drawings = await Promise.all(
    [1, 2, 3].map(async () => [await site.draw(), await site.draw(), await site.draw()]),
  );
  expect(new Set(drawings.flat().map(sha256)).size).toBe(1);
});

const LAYERS = [
  ['will-change:transform,opacity;transition:all 9s', 'scale(1.6)', 'none'],
  ['will-change:transform;backdrop-filter:blur(2px)', 'translate(.4px,.3px)', 'none'],
  ['position:fixed;top:200.3px', 'scale(1.6)', 'none'],
  ['', 'translate3d(0,0,0)', 'translate3d(.4px,.3px,0)'],
];

for (const [layer, from, to] of LAYERS) {
  test(`a layer with "${layer}" is drawn the same whether or not it came from ${from}`, async ({ studio }) => {
    const page = (first) =>
      html(`<p id=p style="width:200px;margin:30.3px;background:#fc9;${layer};transform:${first}">Some text</p>
        <script>fetch('/slow').then(() => (p.style.transform = '${to}'))</script>`);
    const site = await studio({ '/slow': delayed('', () => 100), '/': page(to), '/moved': page(from) });
    const direct = await site.draw();
    expect(pixelsOf(direct, '#ffcc99')).toBeGreaterThan(2000);
    expect(sha256(await site.draw({ path: '/moved' }))).toBe(sha256(direct));
  });
}

test('a parallax picture is drawn the same whether or not frames came while it moved', async ({ studio }) => {
  const page = (script) =>
    html(`<div style="position:relative;overflow:hidden;width:296px;height:110px">
        <div id=p style="position:absolute;inset:0;background:url(/noise.png) center/cover"></div></div>
      ${block('#eee', 900)}<script>onscroll = () => (p.style.transform = 'translate3d(0,' + scrollY / 7 + 'px,0)');
      ${script}</script>`);
  const site = await studio({
    '/noise.png': PNG.sync.write(PNG.sync.read(NOISE_PNG), { colorType: 2 }),
    '/': page(''),
    '/framed': page('new IntersectionObserver(() => {}).observe(document.body)'),
  });
  expect(sha256(await site.draw({ path: '/framed' }))).toBe(sha256(await site.draw()));
});

test('the far edge of a layer between pixels is blended with the page alone', async ({ studio }) => {
  const style = 'width:200px;height:20px;margin:30px;background:#fc9;transform:translate3d(.4px,0,0)';
  const site = await studio({ '/': html(`<p style="${style}">Some text</p>`) });
  const twoFifthsOnWhite = '#ffebd6';
  expect(pixelsOf(await site.draw(), twoFifthsOnWhite)).toBe(20);
});

test('a view transition is finished, and a bar with no value holds still', async ({ studio }) => {
  const page = (script) => html(`<div id=box>${block('#ff0000')}</div><progress></progress><script>${script}</script>`);
  const turnGreen = "box.firstChild.style.background = '#00ff00'";
  const site = await studio({
    '/slow': delayed('', () => 300),
    '/': page(`setTimeout(() => document.startViewTransition(() => { ${turnGreen} }), 50)`),
    '/later': page(`${turnGreen}; fetch('/slow')`),
  });
  const drawing = await site.draw();
  expect(pixelsOf(drawing, '#00ff00')).toBe(16_000);
  expect(sha256(await site.draw({ path: '/later' }))).toBe(sha256(drawing));
});

const TRACES = {
  'local storage': ['localStorage.a = 1', 'localStorage.a'],
  'session storage': ['sessionStorage.a = 1', 'sessionStorage.a'],
  'a cookie': ["document.cookie = 'a=1'", 'document.cookie'],
  "the window's name": ["name = 'a'", 'name'],
  'a write on leaving': ['onpagehide = () => (localStorage.a = 1)', 'localStorage.a'],
  'a database': ["indexedDB.open('a')", '(await indexedDB.databases()).length'],
  history: ["history.pushState(0, '', '?a'); history.pushState(0, '', '?b')", 'history.length'],
};

test('a shot does not depend on what the page before it stored', async ({ studio }) => {
  const routes = {};
  const site = await studio(routes);
  for (const [trace, [leave, find]] of Object.entries(TRACES)) {
    routes['/first'] = html(`First<script>${leave}</script>`);
    routes['/'] = html(`<script type=module>document.body.append('Found ' + (${find}))</script>`);
    const alone = sha256(await site.draw({}, 'confirmation'));
    await site.draw({ path: '/first' });
    expect(sha256(await site.draw()), trace).toBe(alone);
  }
});

test('a tab is used again after a page with iframes, unless one of them stored something', async ({ studio }) => {
  const routes = { '/quiet': html('Quiet'), '/storing': html('<script>sessionStorage.a = 1</script>') };
  const site = await studio(routes);
  const keepsItsTab = async (path) => {
    routes['/'] = html(`<iframe src="${new URL(path, site.url.replace('127.0.0.1', 'localhost'))}"></iframe>`);
    const tab = await site.tab('first');
    return tab === (await site.tab('first'));
  };
  expect([await keepsItsTab('/quiet'), await keepsItsTab('/storing')]).toEqual([true, false]);
});

test('a shot does not depend on what the page before it cached', async ({ studio }) => {
  const font = fs.readFileSync(requireFromPackage.resolve('dejavu-fonts-ttf/ttf/DejaVuSerif.ttf'));
  const cached = (body, type) => (_, response) =>
    response.writeHead(200, { 'cache-control': 'max-age=3600', 'content-type': type }).end(body);
  const site = await studio({
    '/font.ttf': cached(font, 'font/ttf'),
    '/site.css': cached('@font-face{font-family:x;src:url(/font.ttf)}span{font-family:x}', 'text/css'),
    '/': html(`<link rel=stylesheet href=/site.css><span id=s>Measured early</span>
      <script>document.write(s.offsetWidth)</script>`),
  });
  const drawings = [await site.draw(), await site.draw(), await site.draw(), await site.draw()];
  expect(new Set(drawings.map(sha256)).size).toBe(1);
});

test('a tab is used again, but never to confirm its own image', async ({ studio }) => {
  const site = await studio({ '/': html('Hello') });
  const [first, confirming, next] = [await site.tab('first'), await site.tab('confirmation'), await site.tab('first')];
  expect([first === next, first === confirming]).toEqual([true, false]);
});

test('nothing is hovered', async ({ studio }) => {
  const site = await studio({
    '/': html(
      `${block('#eee', 900)}<script>onmouseover = () => (document.body.innerHTML = '${block('#ff0000')}')</script>`,
    ),
  });
  for (const purpose of ['first', 'first', 'confirmation']) {
    expect(pixelsOf(await site.draw({}, purpose), '#ff0000')).toBe(0);
  }
});

test('a video is drawn at its first frame, in view or far below', async ({ studio }) => {
  const film = fs.readFileSync(new URL('green-then-red.webm', import.meta.url), 'base64');
  const video = (attributes) =>
    `<video src="data:video/webm;base64,${film}" ${attributes} width=128 style="display:block"></video>`;
  const videos = [
    'autoplay muted ontimeupdate="this.currentTime > .2 && this.pause()"',
    'autoplay muted loop',
    'preload=auto',
  ];
  const site = await studio({
    '/': html(`${videos.map(video).join(block('#fff', 900))}<img src=/slow hidden>`),
    '/slow': delayed('', () => 900),
  });
  for (const png of await Promise.all([site.draw(), site.draw(), site.draw()])) {
    const { data, width } = decodePng(png);
    const isGreen = (y) => data[(y * width + 32) * 4] < 50 && data[(y * width + 32) * 4 + 1] > 200;
    expect([32, 1004, 1976].map(isGreen)).toEqual([true, true, true]);
  }
  expect(JSON.stringify(storedLayout(await site.approve()))).not.toMatch(/data:|-100000px/);
});

test("the transitions of a control's own parts are finished", async ({ studio }) => {
  const parts = [
    'placeholder',
    'file-selector-button',
    'details-content',
    '-webkit-slider-thumb',
    '-webkit-progress-value',
  ];
  const rules = parts.map(
    (part) => `::${part}{appearance:none;width:20px;height:20px;background:#f00;transition:background 60s}
      .on ::${part}{background:#0f0}`,
  );
  const page = (script) =>
    html(`<style>input,progress{appearance:none}${rules.join('')}</style><input placeholder=Name><input type=file>
      <details open>More</details><input type=range><progress value=1></progress><script>${script}</script>`);
  const turnOn = "document.body.className = 'on'";
  const site = await studio({ '/': page(turnOn), '/late': page(`document.body.offsetWidth; ${turnOn}`) });
  const direct = await site.draw();
  expect(pixelsOf(direct, '#00ff00')).toBeGreaterThan(1000);
  expect(sha256(await site.draw({ path: '/late' }))).toBe(sha256(direct));
});
