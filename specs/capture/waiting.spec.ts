import { block, expect, html, pixelsOf, slowly, test } from '../helpers/studio.js';
import { LAZY_PAGE, RED_PNG } from './pages.js';

test('lazy images, observed blocks and skipped content far down are in the shot', async ({ studio }) => {
  const site = await studio({ '/': LAZY_PAGE, '/red.png': slowly(RED_PNG) });
  const png = await site.draw();
  expect(['#ff0000', '#00ff00', '#0000ff', '#ff00ff'].map((colour) => pixelsOf(png, colour))).toEqual([
    400, 16_000, 16_000, 16_000,
  ]);
});

test('frames far down are in the shot, lazy or from another origin', async ({ studio, serve }) => {
  const late = (colour) => html(`<script>setTimeout(() => document.body.style.background = '${colour}', 900)</script>`);
  const other = (await serve({ '/': late('#00ff00') })).replace('127.0.0.1', 'localhost');
  const frame = (attributes) => `<iframe ${attributes} width=100 height=50 style="border:0;display:block"></iframe>`;
  const site = await studio({
    '/': html(block('#eee', 5000) + frame('loading=lazy src=/inner') + frame(`src=${other}`) + block('#eee', 900)),
    '/inner': late('#ff0000'),
  });
  const png = await site.draw();
  expect([pixelsOf(png, '#ff0000'), pixelsOf(png, '#00ff00')]).toEqual([5000, 5000]);
});

test('a frame that may run no script is drawn', async ({ studio }) => {
  const site = await studio({
    '/': html('<iframe sandbox src=/inner></iframe>'),
    '/inner': html('<img loading=lazy src=/red.png>'),
    '/red.png': slowly(RED_PNG),
  });
  expect(pixelsOf(await site.draw(), '#ff0000')).toBe(400);
});

test('panels from a slow fetch, started 1 s after load, are in the golden', async ({ studio }) => {
  const site = await studio({
    '/': html(`Loading<script>onload = () => setTimeout(async () => {
      fetch('/unread');
      document.body.innerHTML = await (await fetch('/panels')).text();
      new EventSource('/events');
    }, 1000)</script>`),
    '/panels': slowly(block('#00ff00')),
    '/unread': (_, response) => response.setHeader('cache-control', 'no-store').end('x'.repeat(100_000)),
    '/events': (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n'),
  });
  expect(pixelsOf(await site.approve(), '#00ff00')).toBe(16_000);
});

test('a page that redirects itself by script is drawn where it lands', async ({ studio }) => {
  const site = await studio({
    '/': html(`Wait<script>setTimeout(() => location.href = '/next', 500)</script>`),
    '/next': html(block('#00ff00')),
  });
  expect(pixelsOf(await site.draw(), '#00ff00')).toBe(16_000);
});

const NEVER = () => {};
const FAULTS = {
  'a font that never answers': [
    html('<style>@font-face{font-family:x;src:url(/hang.woff2?key=secret)}body{font-family:x!important}</style>Hi'),
    /No answer within .* from http:\S+\/hang\.woff2\n/,
  ],
  'a stylesheet that never answers': [html('<link rel=stylesheet href=/hang.css>Hi'), /No answer .*\/hang\.css/],
  'a script stuck in a loop': [html('Hi<script>setTimeout(() => { for (;;); })</script>'), /stuck in a loop/],
  'a 404': [(_, response) => response.writeHead(404).end('Missing'), /status 404/],
  'a 500': [(_, response) => response.writeHead(500).end('Broken'), /status 500/],
  'a redirect loop': [(_, response) => response.writeHead(302, { location: '/' }).end(), /TOO_MANY_REDIRECTS/],
  'a blank page': [html('<div id=root></div>'), /blank/],
  'an endless scroll': [
    html(
      `<script>(onscroll = () => document.body.insertAdjacentHTML('beforeend', '${block('#eee', 900)}'))()</script>`,
    ),
    /endless/,
  ],
};

for (const [fault, [page, message]] of Object.entries(FAULTS)) {
  test(`${fault} is an error that costs that one shot`, async ({ studio }) => {
    const routes = { '/': page, '/fine': html('Fine'), '/hang.woff2': NEVER, '/hang.css': NEVER };
    const isHang = /never|stuck/.test(fault);
    const shot = await (await studio(routes, isHang ? { timeout: 2000 } : {})).check();
    expect(shot).toMatchObject({ outcome: 'error', images: {}, message: expect.stringMatching(message) });
    expect((await (await studio(routes)).check({ path: '/fine' })).outcome).toBe('new');
  });
}

test('an error page, a blank page and a long poll pass when the config expects them', async ({ studio }) => {
  const routes = {
    '/': (_, response) => response.writeHead(404).end('Missing'),
    '/blank': html(''),
    '/polling': html(`Hi<script>fetch('/poll')</script>`),
    '/poll': NEVER,
  };
  const site = await studio(routes, { ignoreRequests: ['/poll?', '/poll'] });
  expect((await site.check({ status: 404 })).outcome).toBe('new');
  expect((await site.check({ path: '/blank', allowBlank: true })).outcome).toBe('new');
  expect((await site.check({ path: '/polling' })).outcome).toBe('new');
  expect((await site.check({ path: '/polling', status: 404 })).message).toContain('status 200, not 404');
});

test('an alert and a wait for the clock do not hold the page up', async ({ studio }) => {
  const site = await studio({
    '/': html(`<script>alert('Hi'); for (const end = Date.now() + 50; Date.now() < end;);</script>${block('#00ff00')}`),
  });
  expect(pixelsOf(await site.draw(), '#00ff00')).toBe(16_000);
});
