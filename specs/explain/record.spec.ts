import { LAYOUT_CHUNK, storedLayout } from '../../support/explain/layout.js';
import { readStamp, stampChunk } from '../../support/goldens/stamp.js';
import { readChunks, withChunks, writeChunks } from '../../support/image/chunks.js';
import { describeShot } from '../../support/runs/describe.js';
import { groupByCause } from '../../support/runs/groups.js';
import { pixelsOf } from '../helpers/studio.js';
import { expect, page, rows, test } from './edited.js';

const without = (png, type) => writeChunks(readChunks(png).filter((chunk) => chunk.type !== type));
const recordOf = (png) => readChunks(png).find(({ type }) => type === LAYOUT_CHUNK);
const ORDERS = rows(12, (n) => `<div>Order ${n}</div>`);

test('the record holds no secret, and is the same bytes from another port with other masked text', async ({
  studio,
}) => {
  const routes = (n) => ({
    '/': page(`<h1>On show</h1><p class="clock tick-${n}">SECRET ${n} <b id=SECRET>${'9'.repeat(n)}</b></p>
      <input type=password value=SECRET><input type=hidden value=SECRET><p hidden>SECRET</p>
      <input style="-webkit-text-security:disc" value=SECRET><p style="visibility:hidden">SECRET</p>
      <details><summary>More</summary>SECRET</details><a href="/next?key=SECRET">Next</a>
      <img src="/lost.png?key=SECRET"><div class=hero style="--photo:url(/b.png?SECRET)">Hero</div>
      <svg><image href="/c.png?key=SECRET" /></svg><iframe srcdoc="<i>SECRET</i>"></iframe>
      <link rel=stylesheet href="/extra.css?key=SECRET">`),
    '/css/site.css': '',
    '/extra.css': '.hero { background: url("/a.png?key=SECRET") }',
  });
  const drawn = [];
  for (const n of [1, 2]) {
    const site = await studio(routes(n));
    const shot = await site.check({ mask: ['.clock', 'iframe >> internal:control=enter-frame >> i'] });
    drawn.push(await site.run.readImage(shot.images.actual));
  }
  const record = JSON.stringify(storedLayout(drawn[0]));
  for (const kept of ['On show', '/lost.png', '/a.png', '/extra.css']) expect(record).toContain(kept);
  expect(record).not.toMatch(/SECRET|127\.0\.0\.1/);
  expect(drawn[0].equals(drawn[1])).toBe(true);
});

test('a passing check reads no layout, and the record never decides', async ({ studio }) => {
  let reads = 0;
  const spy = `<script>const read = Element.prototype.computedStyleMap;
    document.documentElement.computedStyleMap = function () { console.log('read'); return read.call(this) }</script>`;
  const routes = { '/': page(`<p class=old>Hi</p>${spy}`), '/css/site.css': '' };
  const before = (tab) => tab.on('console', () => reads++);
  const site = await studio(routes);
  const golden = await site.approve({ before });
  expect(reads).toBe(1);
  routes['/'] = routes['/'].replace('class=old', 'class=new style="cursor:help"');
  await site.goldens.write(
    'shot',
    withChunks(without(golden, LAYOUT_CHUNK), [{ type: LAYOUT_CHUNK, data: Buffer.from('x') }]),
  );
  expect((await site.check({ before })).outcome).toBe('same');
  expect(reads).toBe(1);
});

test('a golden with no record, a damaged one or one of other pixels is explained from pixels alone', async ({
  edited,
}) => {
  const shot = await edited(
    { '/': page(ORDERS) },
    { '/': page(`<div id=sale style="height:20px;background:#036"></div>${ORDERS}`) },
  );
  const bare = without(shot.golden, LAYOUT_CHUNK);
  const damaged = { type: LAYOUT_CHUNK, data: recordOf(shot.golden).data.subarray(0, 40) };
  const foreign = recordOf(await shot.site.run.readImage(shot.images.actual));
  for (const chunks of [[], [damaged], [foreign]]) {
    await shot.site.goldens.write('shot', withChunks(bare, chunks));
    const result = await shot.site.check();
    expect(result.causes).toMatchObject([{ kind: 'unexplained', selector: '#sale', pixels: 400 * 20 }]);
    expect(describeShot(result)).toContain('from y=23 on, the image moved down 20px');
    expect(pixelsOf(await shot.site.run.readImage(result.images.diff), '#ff0000')).toBe(400 * 20);
    expect(groupByCause([result])[0].explained).toEqual([]);
  }
});

test("another renderer's golden puts down to the renderer what the DOM does not explain", async ({ studio }) => {
  // A closed shadow root stands in for text that another browser draws differently.
  const body = (word) =>
    page(`<div id=host></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '${word}'</script>`);
  const routes = { '/': body('rn'), '/css/site.css': '' };
  const site = await studio(routes);
  const golden = await site.approve();
  const stamp = readStamp(golden);
  const older = stampChunk({ ...stamp, renderer: { ...stamp.renderer, version: '99.0' } });
  await site.goldens.write('shot', withChunks(without(golden, 'tEXt'), [older]));
  routes['/'] = body('m');
  const { causes, difference } = await site.check();
  expect(causes).toMatchObject([
    { kind: 'renderer', before: expect.stringContaining('99.0'), pixels: difference.pixels },
  ]);
});

test('tracing does not ask the server for the page a third time', async ({ studio }) => {
  const asked = [];
  let colour = 'red';
  const counted = (type, text) => (request, response) => {
    asked.push(request.url);
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(text());
  };
  const site = await studio({
    '/': counted('text/html', () => page(`<h1>Hi</h1><p>There</p><style>p { color: ${colour} }</style>`)),
    '/css/site.css': counted('text/css', () => `h1 { color: ${colour} }`),
  });
  await site.approve();
  asked.length = 0;
  colour = 'blue';
  expect((await site.check()).causes.map(({ source }) => source)).toEqual(['css/site.css:1', 'index.html:1']);
  expect(asked.filter((url) => url === '/')).toHaveLength(2);
});
