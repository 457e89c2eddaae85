import { areaOf, intersection } from '../../support/image/geometry.js';
import { decodePng } from '../../support/image/png.js';
import { button, expect, layoutOf, pressing, test } from './helpers.js';

const GREEN = 'background: #0f0; color: #0f0; border: 0; width: 120px; height: 40px';

/** The bounds of the pixels that are pure green, and so not dimmed; and whether white was dimmed in a corner. */
async function litIn(run, { picture }) {
  const { data, width, height } = decodePng(await run.readImage(picture));
  const lit = { left: width, right: 0, top: height, bottom: 0 };
  for (let at = 0; at < width * height; at++) {
    if (data.readUIntBE(at * 4, 3) !== 0x00ff00) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    Object.assign(lit, {
      left: Math.min(lit.left, x),
      right: Math.max(lit.right, x),
      top: Math.min(lit.top, y),
      bottom: y,
    });
  }
  return {
    width: lit.right - lit.left + 1,
    height: lit.bottom - lit.top + 1,
    top: lit.top,
    isDimmed: data.at(-4) < 130,
  };
}

test('a target deep in a scroller, under a fixed header, is scrolled to and painted in its hole', async ({
  take,
  run,
}) => {
  const { rows, ok } = await take(
    `<header style="position: fixed; inset: 0 0 auto; height: 420px; background: #ccc"></header>
     <div style="height: 1500px"></div>
     <div style="height: 200px; width: 400px; overflow: auto"><div style="height: 3000px"></div>${button('deep', GREEN)}<div style="height: 900px"></div></div>
     <div style="height: 1500px"></div>`,
    [pressing('deep')],
  );
  expect(ok).toBe(true);
  const lit = await litIn(run, rows.deep);
  expect(lit).toMatchObject({ width: 120, height: 40, isDimmed: true });
  expect(lit.top).toBeGreaterThanOrEqual(420);
});

test('a hole is clipped to what its scroller shows, and each target has one', async ({ take, run }) => {
  const { rows } = await take(
    `<div style="width: 500px; height: 600px; background: #0f0">
       <div style="width: 200px; height: 100px; overflow: auto"><div id="tall" style="height: 400px; background: #0f0; border: 2px solid"></div></div>
       <p style="margin: 200px 0 0; width: 200px; height: 50px">also</p></div>`,
    [
      { title: 'one', target: (page) => page.locator('#tall') },
      { title: 'two', target: (page) => page.locator('#tall'), also: (page) => [page.locator('p')] },
    ],
  );
  expect((await litIn(run, rows.one)).height).toBeLessThanOrEqual(100);
  expect((await litIn(run, rows.two)).height).toBeGreaterThan(340);
});

test('the guide is on top of a modal dialog, and works in frames of any origin', async ({ take, run, serve }) => {
  const far = await serve({
    '/': `<body style="background: #0f0"><div style="height: 600px"></div>${button('far', `${GREEN}; color: #000`)}`,
  });
  const inFrames = (page) => page.frameLocator('iframe').frameLocator('iframe');
  const { rows, statuses } = await take(
    {
      '/': `<style>::backdrop { background: #fff !important } [popover] { background: red }</style>
        <button id="open" onclick="document.querySelector('dialog').showModal()">Open</button>
        <dialog style="background: #0f0; translate: 30px; overflow: hidden"><p>${button('inside', `${GREEN}; color: #000`)}</p>
        <iframe src="/middle" width="400" height="300" style="border: 9px solid; padding: 7px"></iframe></dialog>`,
      '/middle': `<iframe src="${far.replace('127.0.0.1', 'localhost')}" style="margin: 30px"></iframe>${button('decoy')}`,
    },
    [
      pressing('open', { until: (page) => expect(page.getByRole('dialog')).toBeVisible() }),
      pressing('inside'),
      pressing('far', {}, inFrames),
      pressing(
        'far',
        { title: 'decoy', until: () => false, act: (_, page) => page.frameLocator('iframe').locator('#decoy').click() },
        inFrames,
      ),
    ],
  );
  expect(statuses).toEqual(['passed', 'passed', 'passed', 'failed', 'passed']);
  expect(rows.decoy.detail).toContain('a click on #decoy');
  for (const row of [rows.inside, rows.far]) {
    expect(await litIn(run, row)).toMatchObject({ width: 128, height: 48, isDimmed: true });
  }
});

test('the guide survives navigation under a strict CSP, and no locator finds its words', async ({ take, run }) => {
  const strict = (html) => (_, response) => {
    const policy = "default-src 'none'; style-src 'self'; require-trusted-types-for 'script'";
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy });
    response.end(`<!doctype html><link rel="stylesheet" href="/site.css">${html}`);
  };
  const follow = (name, path) => ({
    title: name,
    explain: '<img src=x> stays text',
    target: (page) => page.getByText(name),
    act: async (link, page) => {
      expect((await layoutOf(page)).text).toContain('<img src=x> stays text');
      await link.click();
    },
    until: (page) => expect(page).toHaveURL(path),
  });
  const { rows, ok } = await take(
    {
      '/': strict('<a href="/two">Onward</a>'),
      '/two': strict('<a href="/three">Further</a>'),
      '/three': strict('End'),
      '/site.css': `a { display: block; ${GREEN} }`,
    },
    [follow('Onward', /two/), follow('Further', /three/)],
  );
  expect(ok).toBe(true);
  expect(await litIn(run, rows.Further)).toMatchObject({ width: 120, height: 40, isDimmed: true });
});

test('the hole follows a target that moves or is drawn anew, and the card keeps off it', async ({ take, page }) => {
  const act = async (target) => {
    const before = (await layoutOf(page)).card;
    const html = button('save', `position: fixed; left: ${before.x + 20}px; top: ${before.y + 20}px`);
    await target.evaluate((element, html) => Object.assign(element, { outerHTML: html }), html);
    const box = await target.boundingBox();
    await expect.poll(async () => areaOf(intersection((await layoutOf(page)).card, box))).toBe(0);
    await target.click();
  };
  expect((await take(button('save'), [pressing('save', { act })])).rows.save.error).toBeUndefined();
  await expect(page.locator('paintproof-guide')).toHaveCount(0);
});

test('every usual kind of action goes through its hole', async ({ take }) => {
  const step = (selector, act, until, more) => ({
    title: selector,
    target: (page) => page.locator(selector),
    act,
    until,
    ...more,
  });
  const value = (selector, text) => (page) => expect(page.locator(selector)).toHaveValue(text);
  const shown = (text) => (page) => expect(page.locator('output')).toHaveText(text);
  const { steps } = await take(
    `<style>#menu:not(:hover) a { display: none } #menu a { position: absolute; top: 100%; left: 0 }</style>
     <form onsubmit="out.value = 'sent'; return false"><input id="name"><button>Send</button></form>
     <select><option>a<option>b</select> <input type="date"> <input id="agree" type="checkbox" hidden><label for="agree">Agree</label>
     <div id="menu" style="position: relative; width: 90px">Menu <a href="#" onclick="out.value = 'item'">Item</a></div>
     <p draggable="true" style="margin-top: 40px">Card</p>
     <h3 ondragover="return false" ondrop="out.value = 'dropped'">Bin</h3><output id="out"></output>`,
    [
      step('#name', (field) => field.fill('Ada').then(() => field.press('Enter')), shown('sent')),
      step('select', (list) => list.selectOption('b'), value('select', 'b')),
      step('[type=date]', (field) => field.fill('2020-02-03'), value('[type=date]', '2020-02-03')),
      step(
        'label',
        (label) => label.click(),
        (page) => expect(page.locator('#agree')).toBeChecked(),
      ),
      step(
        '#menu',
        (menu) => menu.hover(),
        (page) => expect(page.locator('#menu a')).toBeVisible(),
      ),
      step('#menu a', (item) => item.click(), shown('item')),
      step('p', (card, page) => card.dragTo(page.locator('h3')), shown('dropped'), {
        also: (page) => [page.locator('h3')],
      }),
    ],
  );
  expect(steps.filter(({ status }) => status !== 'passed')).toEqual([]);
});

test('a step ends on a response, a download or an event, and `check` gets it', async ({ take }) => {
  const ending = (id, until, check, more) => pressing(id, { until, check, ...more });
  const { steps } = await take(
    {
      '/': `<button id="post" onclick="fetch('/api/save')">Post</button> <button id="bad" onclick="fetch('/api/bad')">Bad</button>
        <a id="file" href="/api/save" download="report.txt">File</a> <a id="go" href="/ready">Go</a>`,
      '/ready': `<p id="go">Ready</p><script>go.dispatchEvent(new CustomEvent('app:ready', { detail: { rows: 3 } }))</script>`,
      '/api/save': 'saved',
    },
    [
      ending('post', { response: '/api/save' }, (_, response) => response.text()),
      ending('bad', { response: /bad/, status: 404 }, (_, response) => response.status()),
      ending('file', { download: /\.txt$/ }, (_, download) => download.suggestedFilename()),
      ending(
        'post',
        (page) => page.waitForResponse('**/save'),
        (_, response) => response.statusText(),
      ),
      ending('go', { event: 'app:ready' }, (_, { rows }) => `${rows} rows`),
      ending('go', { event: 'app:ready' }, undefined, { timeout: 1 }),
    ],
  );
  expect(steps.map(({ detail }) => detail)).toEqual([
    'saved',
    '404',
    'report.txt',
    'OK',
    '3 rows',
    'The outcome never came: no "app:ready" event within 1 ms.',
    '1 problem expected or ignored',
  ]);
});

test('an error response is not the response that a step waits for', async ({ take }) => {
  const act = (target, page) => Promise.all([page.waitForResponse('**/api/save'), target.click()]);
  const { rows } = await take(`<button id="post" onclick="fetch('/api/save')">Post</button>`, [
    pressing('post', { act, until: { response: '/api/save' }, timeout: 1 }),
  ]);
  expect(rows.post.detail).toMatch(
    /no response from \/api\/save within 1 ms\. Instead: 404 from GET http.*\/api\/save/,
  );
});

test('a step can be taken in a window that the app opens', async ({ take, page }) => {
  const popup = () => page.context().pages()[1];
  const { statuses } = await take(
    { '/': '<a id="open" href="/other" target="_blank">Open</a>', '/other': button('there') },
    [pressing('open', { until: (page) => page.waitForEvent('popup') }), pressing('there', {}, popup)],
  );
  expect(statuses).toEqual(['passed', 'passed', 'passed']);
});

test('the card shrinks for a target that leaves it little room', async ({ take, page }) => {
  const cards = [];
  const act = (target) => layoutOf(page).then((layout) => cards.push(layout) && target.click());
  const { ok } = await take(button('most', 'position: fixed; inset: 0; width: 100%; height: 630px'), [
    pressing('most', { act, explain: 'Many words. '.repeat(20) }),
  ]);
  expect(ok).toBe(true);
  expect(cards[0].card.y).toBeGreaterThan(630);
});

test('a step waits through redirects for a target that fades in', async ({ take }) => {
  const hop = (to) => `<script>onload = () => location.replace('${to}')</script>`;
  const fading = `<style>@keyframes in { from, 80% { opacity: 0 } }</style>${button('save', 'animation: in 0.6s')}`;
  const site = { '/': hop('/1'), '/1': hop('/2'), '/2': hop('/3'), '/3': fading };
  const { steps } = await take(site, [{ title: 'On the way', check: () => {} }, pressing('save')]);
  expect(steps.filter(({ status }) => status !== 'passed')).toEqual([]);
});
