import { encodePng } from '../../support/image/png.js';
import { pixelsOf } from '../helpers/studio.js';
import { expect, page, rows, test } from './edited.js';

const [RED, BLUE] = ['#ff0000', '#6eaaff'];
const ROW_CSS = '.row { height: 20px }\n.late { background: #fe9 }';
const thirtyRows = (late) =>
  rows(30, (n) => `<div class="row${n === 25 ? ' late' : ''}">${late ? `Order ${n}` : n}</div>`);

test('a banner above 30 rows and one recoloured row: one insertion, one shift and one recolour', async ({ edited }) => {
  const shot = await edited(
    { '/': page(thirtyRows(true)), '/css/site.css': ROW_CSS },
    {
      '/': page(`<div class=banner style="height:20px;background:#036"></div>${thirtyRows(true)}`),
      '/css/site.css': ['#fe9', '#9ef'],
    },
  );
  expect(shot.lines.toSorted()).toEqual([
    'div.banner  added',
    'div.late  background-color rgb(255, 238, 153) -> rgb(153, 238, 255)   css/site.css:2',
  ]);
  expect(shot.consequences).toEqual(['30 elements below moved down 20px as a result']);
  expect(shot.causes.reduce((sum, { pixels }) => sum + pixels, 0)).toBe(shot.difference.pixels);
  // The banner and the row are red, give or take an edge. The rows that only moved are not.
  expect(pixelsOf(shot.diff, RED) / (400 * 20)).toBeCloseTo(2, 0);
  expect(pixelsOf(shot.diff, BLUE)).toBeGreaterThan(5000);
});

test('a removed row is one cause, though every stripe below it swaps', async ({ edited }) => {
  const table = `<table>${rows(8, (n) => `<tr><td>Order ${n}<td>paid</tr>`)}</table>`;
  const shot = await edited(
    { '/': page(table), '/css/site.css': 'tr:nth-child(odd) { background: #ddd }' },
    { '/': ['<tr><td>Order 3<td>paid</tr>', ''] },
  );
  expect(shot.lines).toEqual(['tr:nth-child(3)  removed "Order 3 paid"']);
  expect(shot.causes[0].boxes).toMatchObject({ before: [{ height: 22 }], after: [] });
});

test('text, a field, a reorder and a new wrapper are each told apart', async ({ edited }) => {
  const body = (total, name, items, note) =>
    page(
      `<p id=total>${total}</p><input value=${name}><ul>${[...items].map((item) => `<li>${item}</li>`).join('')}</ul>${note}`,
    );
  const shot = await edited(
    { '/': body('12 orders', 'Ann', 'abcd', '<h2>Note</h2>') },
    { '/': body('13 orders', 'Bob', 'dabc', '<section style="padding-left:9px"><h2>Note</h2></section>') },
  );
  expect(shot.lines.toSorted()).toEqual([
    '#total  text "12 orders" -> "13 orders"',
    'input  text "Ann" -> "Bob"',
    'li:nth-child(1)  changed places',
    'section  added "Note"',
  ]);
});

test('a canvas is named, and stays unexplained beside an edit that moves it', async ({ edited }) => {
  const chart = `<h1>Sales</h1><canvas id=chart></canvas><script>chart.getContext('2d').fillRect(0, 0, 50, 50)</script>`;
  const shot = await edited(
    { '/': page(chart) },
    { '/': ['50, 50', '50, 90'], '/css/site.css': 'h1 { padding-top: 8px }' },
  );
  expect(shot.lines.toSorted()).toEqual([
    '#chart  changed, and nothing in the DOM explains it (its drawing changed)',
    'h1  padding-top 0px -> 8px   css/site.css:1',
  ]);
});

test('a closed shadow root is unexplained if it changes as it moves, and not if it only moves', async ({ edited }) => {
  const widget = `<h1>Hi</h1><x-badge style="display:block"></x-badge>
    <script>document.querySelector('x-badge').attachShadow({ mode: 'closed' }).innerHTML = 'Gold'</script>`;
  const shot = await edited(
    { '/': page(widget) },
    { '/': ['Gold', 'Lead'], '/css/site.css': 'h1 { padding-top: 8px }' },
  );
  expect(shot.lines).toContain('x-badge  changed, and nothing in the DOM explains it');
  shot.routes['/'] = page(widget);
  expect((await shot.site.check()).causes).toMatchObject([{ selector: 'h1' }]);
});

test('a picture replaced at the same address, and an SVG shape, are image causes', async ({ edited }) => {
  const picture = (colour) => (_, response) =>
    response
      .writeHead(200, { 'content-type': 'image/svg+xml' })
      .end(
        `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="${colour}"/></svg>`,
      );
  const body = `<img src=/a.svg><div class=hero style="height:40px;background:url(/b.svg)"></div><svg><circle cx=9 cy=9 r=5 /></svg>`;
  const shot = await edited(
    { '/': page(body), '/a.svg': picture('red'), '/b.svg': picture('red') },
    { '/': ['r=5', 'r=8'], '/a.svg': picture('blue'), '/b.svg': picture('blue') },
  );
  expect(shot.causes.map(({ kind, selector }) => `${kind} ${selector}`)).toEqual([
    'image div.hero',
    'image img',
    'image circle',
  ]);
});

test('a replaced background image is named when the colour behind it changes too', async ({ edited }) => {
  const picture = (shade) => (_, response) =>
    response
      .setHeader('cache-control', 'no-store')
      .end(encodePng({ width: 2, height: 2, data: Buffer.alloc(16, shade) }));
  const shot = await edited(
    {
      '/': page('<div class=hero></div>'),
      '/css/site.css': '.hero { height: 40px; background: #fee url(/b.png?v=1) }',
      '/b.png': picture(100),
    },
    { '/css/site.css': ['#fee', '#eef'], '/b.png': picture(200) },
  );
  expect(shot.causes.map(({ kind, selector }) => `${kind} ${selector}`).sort()).toEqual([
    'image div.hero',
    'style div.hero',
  ]);
});

test('a stylesheet that now gives 404 is the first cause, and takes what it styled with it', async ({ edited }) => {
  const shot = await edited(
    {
      '/': page('<h1>Orders</h1><p>12</p><div style="height:200px;background:red"></div>'),
      '/css/site.css': 'h1 { color: teal; margin: 0 }',
    },
    { '/css/site.css': undefined, '/': ['red', 'blue'] },
  );
  expect(shot.lines).toEqual([
    'stylesheet /css/site.css: loaded -> 404',
    'div  background-color rgb(255, 0, 0) -> rgb(0, 0, 255) (in its style attribute)',
  ]);
});

test('a change that only a scrolling box shows is explained, at twice the device scale', async ({ edited }) => {
  const shell = `<main style="height:200px;overflow:auto">${rows(40, (n) => `<div>Order ${n}</div>`)}</main>`;
  const shot = await edited({ '/': page(shell) }, { '/': ['Order 39', 'Refund'] }, { deviceScale: 2 });
  expect(shot.lines).toEqual(['div:nth-child(39)  text "Order 39" -> "Refund"']);
  expect(shot.causes[0].boxes.after[0].y).toBeGreaterThan(600);
  expect(shot.causes[0].pixels).toBe(shot.difference.pixels);
});

test('the shot of an element leaves out what happens around it', async ({ edited }) => {
  const body = (title, total) => page(`${title}<div id=card><b>${total}</b></div>`);
  const shot = await edited(
    { '/': body('<p>Shop</p>', 12) },
    { '/': body('<p>Sale</p><p>Now</p>', 13) },
    { element: '#card' },
  );
  expect(shot.lines).toEqual(['b  text "12" -> "13"']);
  expect(shot.consequences).toEqual([]);
});

test('a change inside an iframe is traced to its own sheet', async ({ edited }) => {
  const shot = await edited(
    {
      '/': page('<p>Outer</p><iframe src=/inner></iframe>'),
      '/inner': '<style>\nh3 { color: red }</style><h3>Inner</h3>',
    },
    { '/inner': ['red', 'blue'] },
  );
  expect(shot.lines).toEqual(['h3  color rgb(255, 0, 0) -> rgb(0, 0, 255)   inner:2']);
});

test('a new page background does not claim what moved on an opaque card', async ({ edited }) => {
  const shot = await edited(
    { '/': page('<div style="height:200px;background:#fff"><p>Total</p></div>'), '/css/site.css': 'p { margin: 0 }' },
    { '/css/site.css': 'p { margin: 0; padding-left: 90px }\nhtml { background: #ddd }' },
  );
  expect(shot.causes).toMatchObject([
    { property: 'background-color', pixels: 400 * 100 },
    { property: 'padding-left' },
  ]);
  expect(pixelsOf(shot.diff, RED)).toBe(400 * 100);
});
