import { decodePng } from '../../support/image/png.js';
import { describeShot } from '../../support/runs/describe.js';
import { block, expect, html, pixelsOf, test } from '../helpers/studio.js';

test('a white page that turns light grey has changed', async ({ studio }) => {
  const routes = { '/': html('<h1>Orders</h1>') };
  const site = await studio(routes);
  await site.approve();
  expect((await site.check()).outcome).toBe('same');
  routes['/'] += '<style>html{background:#ccc}</style>';
  const shot = await site.check();
  expect(shot.outcome).toBe('changed');
  expect(describeShot(shot).join('\n')).toContain('largest channel step 51');
});

test('one channel of one pixel moving by 1 is a change, unless the shot has a tolerance', async ({ studio }) => {
  const dot = (colour) => html(`<div style="width:1px;height:1px;background:${colour}"></div>Text`);
  const routes = { '/': dot('#808080') };
  const site = await studio(routes);
  await site.approve();
  routes['/'] = dot('#808180');
  expect(await site.check()).toMatchObject({ outcome: 'changed', difference: { pixels: 1, largestStep: 1 } });
  const tolerance = { channelStep: 1, reason: 'dithered gradient' };
  expect(await site.check({ tolerance })).toMatchObject({ outcome: 'same', tolerated: 'dithered gradient' });
  routes['/'] = dot('#808280');
  expect((await site.check({ tolerance })).outcome).toBe('changed');
});

for (const growth of [1, 300]) {
  test(`growing by ${growth} px of white is a change, with a diff that lines up`, async ({ studio }) => {
    const routes = { '/': html(`<h1>Orders</h1>${block('#fff', 400)}`) };
    const site = await studio(routes);
    const { height } = decodePng(await site.approve());
    routes['/'] += block('#fff', growth);
    const shot = await site.check({ tolerance: { pixels: 1e6, reason: 'never covers a change of size' } });
    expect(describeShot(shot).join('\n')).toContain(`400x${height} -> 400x${height + growth}`);
    expect(shot.difference.regions).toEqual([{ x: 0, y: height, width: 400, height: growth }]);
    expect(decodePng(await site.run.readImage(shot.images.diff)).height).toBe(height + growth);
  });
}

test('the last row of a scrolling shell is checked', async ({ studio }) => {
  const shell = (last) =>
    html(`<div style="height:100vh;display:flex;flex-direction:column"><header>Shop</header>
      <main style="overflow:auto"><h2 style="position:sticky;top:0;margin:0;background:#fff">Rows</h2>
      ${block('#eee', 3000)}<p>${last}</p></main></div>`);
  const routes = { '/': shell('12 orders') };
  const site = await studio(routes);
  await site.approve();
  expect((await site.check()).outcome).toBe('same');
  routes['/'] = shell('13 orders');
  expect((await site.check()).outcome).toBe('changed');
});

const WINDOWED_LISTS = {
  removes: 'list.replaceChildren(...shown.map((at) => show(document.createElement("div"), at)))',
  recycles:
    'shown.forEach((at, slot) => show(list.children[slot] ?? list.appendChild(document.createElement("div")), at))',
};
for (const [how, render] of Object.entries(WINDOWED_LISTS)) {
  test(`each row is checked in a list that ${how} them as the window scrolls`, async ({ studio }) => {
    const list = (odd) =>
      html(`<div id=list style="position:relative;height:1500px"></div><script>
        const show = (row, at) => Object.assign(row, {
          textContent: at === ${odd} ? 'Odd' : 'Row ' + at, style: 'position:absolute;top:' + at * 30 + 'px' });
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          const shown = Array.from({ length: 11 }, (_, slot) => Math.min(49, Math.floor(scrollY / 30) + slot));
          ${render};
        };
        (onscroll = () => port2.postMessage(0))();
      </script>`);
    const routes = { '/': list(-1) };
    const site = await studio(routes);
    await site.approve();
    const outcomes = [];
    for (const odd of [-1, 11, 30, 49]) {
      routes['/'] = list(odd);
      outcomes.push((await site.check()).outcome);
    }
    expect(outcomes).toEqual(['same', 'changed', 'changed', 'changed']);
  });
}

test('placeholders that give way to content add no strips', async ({ studio }) => {
  const site = await studio({
    '/': html(`${'<div style="height:100px"></div>'.repeat(12)}<script>onscroll = () => {
      for (const box of document.querySelectorAll('div:empty')) {
        if (box.getBoundingClientRect().top > innerHeight) continue;
        box.innerHTML = '<span>Loading</span>';
        setTimeout(() => (box.innerHTML = 'Loaded'), 700);
      } }</script>`),
  });
  expect(decodePng(await site.draw()).height).toBe(1200);
});

test('what nested, sideways and right-to-left scrollers hide is in the image', async ({ studio }) => {
  const wide = (colour, direction) =>
    `<div dir=${direction} style="overflow:auto"><div style="display:flex;width:1500px;justify-content:end">
      <div style="width:20px;height:20px;background:${colour}"></div></div></div>`;
  const site = await studio({
    '/': html(`<main style="height:200px;overflow:auto">${block('#eee', 600)}${wide('#ff0000', 'ltr')}</main>
      ${wide('#00ff00', 'rtl')}`),
  });
  const png = await site.draw();
  expect([pixelsOf(png, '#ff0000'), pixelsOf(png, '#00ff00')]).toEqual([400, 400]);
  expect(pixelsOf(await site.draw({ scrollers: false }), '#ff0000')).toBe(0);
});

test('what an iframe hides is in the image', async ({ studio }) => {
  const site = await studio({
    '/': html('<iframe src=/inner></iframe>'),
    '/inner': html(block('#eee', 700) + block('#ff0000', 1)),
  });
  expect(pixelsOf(await site.draw(), '#ff0000')).toBe(300);
});

test('a mask hides only what the masked element paints', async ({ studio }) => {
  const page = (text) => (_, response) =>
    response.setHeader('content-type', 'text/html').end(
      html(`<div class=clock style="position:fixed;inset:0">${crypto.randomUUID()}</div>
        <dialog id=d>${text}</dialog><script>d.showModal()</script>`),
    );
  const routes = { '/': page('Delete 1 order?') };
  const site = await studio(routes, { mask: ['.clock'] });
  await site.approve();
  expect((await site.check()).outcome).toBe('same');
  routes['/'] = page('Delete 9 orders?');
  expect((await site.check()).outcome).toBe('changed');
});

test('an element has the same size at any fractional offset', async ({ studio }) => {
  const routes = {};
  const site = await studio(routes);
  const sizes = new Set();
  for (const offset of [0, 0.3, 0.5, 900.7]) {
    routes['/'] = html(`<div id=t style="margin:${offset}px 0 0 ${offset % 7}px;width:80.4px;height:30.5px">Hi</div>`);
    const { width, height } = decodePng(await site.draw({ element: '#t' }));
    sizes.add(`${width}x${height}`);
  }
  expect([...sizes]).toEqual(['81x31']);
});

test('a right-to-left page that overflows sideways is framed where it is', async ({ studio }) => {
  const site = await studio({
    '/': html(
      '<body dir=rtl><div style="width:900px"><div id=t style="width:30px;height:20px;background:#ff0000"></div>',
    ),
  });
  for (const page of [{}, { fullPage: false }, { element: '#t' }])
    expect(pixelsOf(await site.draw(page), '#ff0000')).toBe(600);
});

test('colour scheme, device scale, viewport shots and a step all take effect', async ({ studio }) => {
  const site = await studio({
    '/': html(`<style>@media (prefers-color-scheme:dark){html{background:#000011}}</style>
      <button onclick="setTimeout(()=>{this.outerHTML='<p style=height:10px;background:#ff0000>';
        setTimeout(()=>document.querySelector('p').remove(),3000)},200)">Save</button>${block('none', 900)}`),
  });
  const before = async (page) => {
    await page.getByRole('button').click();
    await page.locator('p').waitFor();
  };
  const png = await site.draw({ colorScheme: 'dark', deviceScale: 2, fullPage: false, before });
  expect(decodePng(png)).toMatchObject({ width: 800, height: 600 });
  expect(pixelsOf(png, '#000011')).toBeGreaterThan(400_000);
  expect(pixelsOf(png, '#ff0000')).toBe(800 * 20);
});

test('a storage state saved on another port signs the page in', async ({ studio, project }) => {
  const cookies = [{ name: 'id', value: '7', domain: 'localhost', path: '/' }];
  const origins = [{ origin: 'http://localhost:1234', localStorage: [{ name: 'token', value: 'x' }] }];
  project.write({ 'state.json': `\ufeff${JSON.stringify({ cookies, origins })}` });
  const site = await studio({
    '/': html(`<script>if (localStorage.token && document.cookie) document.write('${block('#00ff00')}')</script>`),
  });
  expect(pixelsOf(await site.draw({ storageState: 'state.json' }), '#00ff00')).toBe(400 * 40);
});

test('a 30,000 px page is captured whole', async ({ studio }) => {
  const site = await studio({ '/': html(block('#0000ff', 7995) + block('#00ff00', 21_995) + block('#ff0000', 10)) });
  const png = await site.draw();
  expect(decodePng(png).height).toBe(30_000);
  expect([pixelsOf(png, '#00ff00'), pixelsOf(png, '#ff0000')]).toEqual([400 * 21_995, 400 * 10]);
});

test('a closed shadow root comes to rest, and what it scrolls is checked', async ({ studio }) => {
  const inside = (last) => `<style>@keyframes appear{from{opacity:0}}</style>
    <div style="animation:appear 60s">${block('#00ff00')}</div>
    <div style="height:100px;overflow:auto">${block('#eee', 400)}${last}</div>`;
  const page = (last) =>
    html(`<x-list></x-list><script>
      document.querySelector('x-list').attachShadow({ mode: 'closed' }).innerHTML = \`${inside(last)}\`</script>`);
  const routes = { '/': page('12 orders') };
  const site = await studio(routes);
  expect(pixelsOf(await site.approve(), '#00ff00')).toBe(16_000);
  routes['/'] = page('13 orders');
  expect((await site.check()).outcome).toBe('changed');
});
