import { decodePng } from '../../support/image/png.js';
import { block, expect, html, pixelsOf, slowly, test } from '../helpers/studio.js';
import { RED_PNG } from './pages.js';

test('what scrolling loads has time to fade in, on a page whose timers never end', async ({ studio }) => {
  const script = `setInterval(() => {}, 50);
    onscroll = () => {
      onscroll = null;
      const fadeIn = () => setTimeout(() => (photo.hidden = false), 300);
      Object.assign(photo, { onload: fadeIn, src: '/red.png' });
    };`;
  const site = await studio({
    '/': html(`${block('#eee', 900)}<img id=photo hidden width=20 height=20><script>${script}</script>`),
    '/red.png': slowly(RED_PNG),
  });
  expect(pixelsOf(await site.draw(), '#ff0000')).toBe(400);
});

test('a fetch that scrolling starts is answered before its time-out, however long the page', async ({ studio }) => {
  const script = `setInterval(() => {}, 50);
  onscroll = async () => {
    onscroll = null;
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), 1000);
    panel.innerHTML = await fetch('/panel', { signal: giveUp.signal }).then((r) => r.text(), () => 'Timed out');
  };`;
  const site = await studio({
    '/': html(`<div id=panel></div>${block('#eee', 3000)}<script>${script}</script>`),
    '/panel': slowly(block('#00ff00')),
  });
  expect(pixelsOf(await site.draw(), '#00ff00')).toBe(16_000);
});

const SLOW_LISTENERS = {
  debounces: 'clearTimeout(last); last = setTimeout(reveal, 400)',
  'throttles by the clock': 'if (Date.now() - last >= 400) { last = Date.now(); reveal() }',
};
for (const [how, listener] of Object.entries(SLOW_LISTENERS)) {
  test(`a scroll listener that ${how} reveals its content, and no carousel turns for it`, async ({ studio }) => {
    const script = `let last = 0, turns = 0;
      const reveal = () => {
        const { top } = lazy.getBoundingClientRect();
        if (top > 0 && top < innerHeight) lazy.style.background = '#00ff00';
      };
      onscroll = () => { ${listener} };
      setInterval(() => (slide.style.background = ++turns === 1 ? '#0000ff' : '#ff0000'), 4000);`;
    const box = (id) => `<div id=${id} style="height:40px"></div>`;
    const site = await studio({
      '/': html(`${box('slide') + block('#eee', 2000) + box('lazy') + block('#eee', 900)}<script>${script}</script>`),
    });
    const png = await site.draw();
    expect([pixelsOf(png, '#00ff00'), pixelsOf(png, '#0000ff')]).toEqual([16_000, 16_000]);
  });
}

test('a section that is imported when it comes into view reveals its own content there', async ({ studio }) => {
  const whenSeen = (action) =>
    `new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && (${action})).observe(island)`;
  const site = await studio({
    '/': html(`${block('#eee', 900)}<div id=island style="height:40px"></div>${block('#eee', 900)}
      <script>${whenSeen("import('/island.js')")}</script>`),
    '/island.js': (request, response) =>
      slowly(whenSeen("island.style.background = '#00ff00'"))(
        request,
        response.setHeader('content-type', 'text/javascript'),
      ),
  });
  expect(pixelsOf(await site.draw(), '#00ff00')).toBe(16_000);
});

const GREEN = '<div id=t style="height:40px;background:#00ff00">&nbsp;.</div>';
const SOME_OF_IT = 15_000;
const farDown = (rest) => html(block('#eee', 900) + GREEN + block('#eee', 900) + rest);
const whileReached = (statement) =>
  `<script>onscroll = () => { const isReached = t.offsetTop < scrollY + innerHeight; ${statement} }</script>`;

test('what the page takes back on the way up is drawn as it was in view', async ({ studio }) => {
  const routes = {
    '/fades': farDown(
      `<style>#t{opacity:0;transition:opacity 9s}</style>${whileReached('t.style.opacity = +isReached')}`,
    ),
    '/slides': farDown(`${whileReached("t.style.translate = isReached ? '0' : '-100%'")}<script>onscroll()</script>`),
    '/marks': farDown(`<style>body:not([data-on=true]) #t{visibility:hidden}</style>
      ${whileReached('document.body.dataset.on = isReached')}`),
    '/timeline': farDown(`<style>@keyframes pass{entry 0%,exit 100%{opacity:0}entry 100%,exit 0%{opacity:1}}
      #t{animation:pass linear both;animation-timeline:view()}</style>`),
  };
  const site = await studio(routes);
  for (const path of Object.keys(routes)) {
    const png = await site.draw({ path });
    expect([decodePng(png).height, pixelsOf(png, '#00ff00') > SOME_OF_IT], path).toEqual([1840, true]);
  }
});

test('what goes for good while the page is scrolled stays gone', async ({ studio }) => {
  const site = await studio({
    '/': farDown(
      '<script>onscroll = () => (t.style.opacity = scrollY > 1000 || t.style.opacity === "0" ? 0 : 1)</script>',
    ),
  });
  expect(pixelsOf(await site.draw(), '#00ff00')).toBe(0);
});

test("pinned content that scrolling moves is checked in strips, which a bar or another element's shot lacks", async ({
  studio,
}) => {
  const pinned = (content) =>
    html(`${block('#eee', 1160)}<footer>${block('#eee')}</footer><div style="position:fixed;inset:0;overflow:hidden"><div id=m>${content}</div></div>
      <script>onscroll = () => (m.style.translate = '0 ' + -scrollY + 'px')</script>`);
  const site = await studio({ '/': pinned(block('#eee', 1160) + GREEN), '/bar': pinned(GREEN) });
  expect(pixelsOf(await site.draw(), '#00ff00')).toBeGreaterThan(SOME_OF_IT);
  expect(decodePng(await site.draw({ path: '/bar' })).height).toBe(1200);
  expect(decodePng(await site.draw({ element: 'footer' })).height).toBe(40);
});

test("a box with a custom scroll bar is scrolled, and neither a map nor a framework's root is", async ({ studio }) => {
  const box = (style, script = '') =>
    html(`<div id=b style="height:100px;overflow:hidden;position:relative"><div style="width:100%;${style}">
      ${block('#eee', 300) + GREEN}</div></div><script>${script}; b.addEventListener('wheel', () => {})</script>`);
  const routes = {
    '/': box(''),
    '/map': box('position:absolute'),
    '/root': box('', "b.addEventListener('wheel', () => {}, { capture: true })"),
  };
  const site = await studio(routes);
  const shown = [];
  for (const path of Object.keys(routes)) shown.push(pixelsOf(await site.draw({ path }), '#00ff00') > SOME_OF_IT);
  expect(shown).toEqual([true, false, false]);
});
