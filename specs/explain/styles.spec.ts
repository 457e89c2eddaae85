import fs from 'node:fs';
import { requireFromPackage } from '../../support/host/installation.js';
import { expect, page, rows, test } from './edited.js';

const CSS = '/css/site.css';
const [RED, BLUE] = ['rgb(255, 0, 0)', 'rgb(0, 0, 255)'];

test('the element, the declaration, its line, and what moved as a result', async ({ edited }) => {
  const css =
    'td { padding: 0 }\n@media (max-width: 500px) {\n  td.total { padding-top: 16px }\n}\n@media (min-width: 501px) { td.total { padding-top: 1px } }';
  const shot = await edited(
    { '/': page(`<table><tr><td class=total>12</table>${rows(14, (n) => `<p>Note ${n}</p>`)}`), [CSS]: css },
    { [CSS]: ['16px', '24px'] },
  );
  expect(shot.lines).toEqual(['td.total  padding-top 16px -> 24px   css/site.css:3']);
  expect(shot.causes[0].sourceLine).toBe('td.total { padding-top: 24px }');
  expect(shot.consequences).toEqual(['14 elements below moved down 8px as a result']);
});

test('what inherits a font size, or is measured in it, is no cause', async ({ edited }) => {
  const css =
    '.card { font-size: 16px }\n.card h2 { font-size: 2em; padding: 1em; border: solid }\n.card p { width: 9em }';
  const shot = await edited(
    { '/': page('<div class=card><h2>Hi</h2><p>A <b>b</b></p></div>'), [CSS]: css },
    { [CSS]: ['16px', '18px'] },
  );
  expect(shot.lines).toEqual(['div.card  font-size 16px -> 18px   css/site.css:1']);
  expect(shot.consequences.join()).toContain('3 elements inherited the change');
});

test('a custom property is traced through another, and all that it changes is one group', async ({ edited }) => {
  const css =
    ':root {\n  --brand: red;\n  --accent: var(--brand);\n}\nh1 { color: var(--accent) }\np { border: 4px solid var(--brand) }';
  const shot = await edited({ '/': page('<h1>Hi</h1><p>There</p>'), [CSS]: css }, { [CSS]: ['red', 'blue'] });
  expect(shot.lines).toEqual([
    `p  border-color ${RED} -> ${BLUE} through --brand   css/site.css:2`,
    `h1  color ${RED} -> ${BLUE} through --brand   css/site.css:2`,
  ]);
  expect(shot.causes[0].group).toBe(shot.causes[1].group);
});

test('a deleted rule is named, with the declaration that now wins', async ({ edited }) => {
  const rule = '.alert { color: red; margin-left: 9px }';
  const shot = await edited(
    { '/': page('<p class=alert>Late</p>'), [CSS]: `p { color: blue }\n${rule}` },
    { [CSS]: [rule, ''] },
  );
  expect(shot.lines.toSorted()).toEqual([
    `p.alert  color ${RED} -> ${BLUE} (the rule .alert in css/site.css was deleted)   css/site.css:1`,
    'p.alert  margin-left 9px -> 0px (the rule .alert in css/site.css was deleted)',
  ]);
  expect(shot.causes[0].group).toBe(shot.causes[1].group);
});

test('layers, importance, nesting, logical properties and pseudo-elements', async ({ edited }) => {
  const css = (colour, length) => `@layer base, theme;
    @layer base { h1 { color: ${colour} !important } }
    @layer theme { h1 { color: green !important } }
    nav {
      & > a { padding-inline: ${length} }
      a::after { content: '>'; color: ${colour} }
    }
    input::placeholder { color: ${colour} }
    h2 { text-shadow: 0 0 ${length} red }`;
  const shot = await edited(
    { '/': page('<h1>Hi</h1><nav><a>Home</a></nav><input placeholder=Find><h2>Glow</h2>'), [CSS]: css('red', '2px') },
    { [CSS]: css('blue', '6px') },
  );
  expect(shot.lines.toSorted()).toEqual([
    'a  padding 0px 2px -> 0px 6px   css/site.css:5',
    `a::after  color ${RED} -> ${BLUE}   css/site.css:6`,
    `h1  color ${RED} -> ${BLUE}   css/site.css:2`,
    `h2  text-shadow ${RED} 0px 0px 2px -> ${RED} 0px 0px 6px   css/site.css:9`,
    `input::placeholder  color ${RED} -> ${BLUE}   css/site.css:8`,
  ]);
  expect(new Set(shot.causes.map(({ group }) => group)).size).toBe(5);
});

test('a swapped utility class is the cause, though the old rule was purged', async ({ edited }) => {
  const utility = (n) => `:root { --spacing: 4px }\n.sm\\:p-${n} { padding: calc(var(--spacing) * ${n}) }`;
  const shot = await edited(
    { '/': page('<div class="flex sm:p-4">Pay</div>'), [CSS]: utility(4) },
    { '/': ['p-4', 'p-6'], [CSS]: utility(6) },
  );
  expect(shot.lines).toEqual([
    'div.sm\\:p-6  padding 16px -> 24px (div lost class sm:p-4 and gained class sm:p-6)   css/site.css:2',
  ]);
});

test('hashed class names that all change hide neither the elements nor the one edit', async ({ edited }) => {
  const build = (hash, colour) => ({
    '/': page(rows(3, (n) => `<div class=Card_root__${hash}><h2 class=_title_${hash}_7>Card ${n}</h2></div>`)),
    [CSS]: `.Card_root__${hash} { padding: 4px }\n._title_${hash}_7 { margin: 0; color: ${colour} }`,
  });
  const shot = await edited(build('x7kq2', 'red'), build('9fa3b', 'blue'));
  expect(shot.lines).toEqual([`h2._title_9fa3b_7 (3 elements)  color ${RED} -> ${BLUE}   css/site.css:2`]);
});

test('styles from a style element, from a script and in a shadow root', async ({ edited }) => {
  const body = (colour) =>
    page(`<h1>A</h1><h2>B</h2><h3>C</h3><x-card><template shadowrootmode=open><style>
      b { color: ${colour} }</style><b>D</b></template></x-card>
      <style>
      h1 { color: ${colour} }</style>
      <script>
        const add = () => document.head.appendChild(document.createElement('style'));
        Object.assign(add(), { textContent: '\\nh2 { color: ${colour} }' }).dataset.viteDevId = '/src/App.css';
        add().sheet.insertRule('h3 { color: ${colour} }');
      </script>`);
  const shot = await edited({ '/': body('red') }, { '/': body('blue') });
  expect(Object.fromEntries(shot.causes.map(({ selector, source }) => [selector, source]))).toEqual({
    b: 'index.html:2',
    h1: 'index.html:4',
    h2: 'src/App.css:2',
    h3: '<style> from a script:1',
  });
});

test('a minified sheet is traced through its source map', async ({ edited }) => {
  const { transformSync } = await import('esbuild');
  const build = (colour) => {
    const source = `p {\n  margin: 0;\n}\nh1 {\n  margin: 0;\n  color: ${colour};\n}`;
    const { code, map } = transformSync(source, {
      loader: 'css',
      minify: true,
      sourcemap: true,
      sourcefile: '../src/title.css',
    });
    return { [CSS]: `${code}/*# sourceMappingURL=site.css.map */`, [`${CSS}.map`]: map };
  };
  const shot = await edited({ '/': page('<h1>Hi</h1>'), ...build('red') }, build('blue'));
  expect(shot.causes).toMatchObject([{ source: 'src/title.css:6', sourceLine: 'color: blue;' }]);
});

test('a sheet from another origin, whose rules the page cannot read, is traced too', async ({ edited, serve }) => {
  const cdn = { '/kit.css': '\n.card { color: red }\nh1 { border: solid }' };
  const link = `<link rel=stylesheet href="${await serve(cdn)}/kit.css?v=1"><div class=card><h1>Hi</h1></div>`;
  cdn['/next.css'] = cdn['/kit.css'].replace('red', 'blue');
  const shot = await edited({ '/': page(link) }, { '/': ['kit.css', 'next.css'] });
  expect(shot.lines).toEqual([`div.card  color ${RED} -> ${BLUE}   http://127.0.0.1/next.css:2`]);
});

test('a font file that is replaced, and one that is lost', async ({ edited }) => {
  const font = (name) => fs.readFileSync(requireFromPackage.resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`));
  const css = '@font-face { font-family: Brand; src: url(/brand.ttf) } h1 { font-family: Brand, serif }';
  const shot = await edited(
    { '/': page('<h1>Orders</h1>'), [CSS]: css, '/brand.ttf': font('DejaVuSansMono') },
    { '/brand.ttf': font('DejaVuSerif') },
  );
  expect(shot.lines).toEqual(['font Brand: loaded -> other glyphs']);
  shot.routes['/brand.ttf'] = undefined;
  expect((await shot.site.check()).causes).toMatchObject([
    { kind: 'resource', property: 'font /brand.ttf', after: '404' },
  ]);
});

test('a shorthand names only what it changed, not the longhands that it resets to their defaults', async ({
  edited,
}) => {
  const shot = await edited(
    { '/': page('<p>Hi</p>') },
    { [CSS]: 'p { background: blue; font: 16px/20px sans-serif }' },
  );
  expect(shot.lines).toEqual([`p  background-color rgba(0, 0, 0, 0) -> ${BLUE}   css/site.css:1`]);
});

test('generated content that comes or goes is a change of style, unless a new sibling brought it', async ({
  edited,
}) => {
  const old = 'h1::before { content: "!" }';
  const shot = await edited(
    { '/': page('<h1>A</h1><h2>B</h2><nav><a>Shop</a></nav>'), [CSS]: `a + a::before { content: "/" }\n${old}` },
    { '/': ['<nav>', '<nav><a>Home</a>'], [CSS]: [old, 'h2::after { content: "*" }'] },
  );
  expect(shot.lines.toSorted()).toEqual([
    'a:nth-child(1)  added "Home"',
    'h1::before  content "!" -> none (the rule h1::before in css/site.css was deleted)',
    'h2::after  content none -> "*"   css/site.css:2',
  ]);
});

test('a height that a script copies, and a container query, rank below the edit that set them off', async ({
  edited,
}) => {
  const css = `aside { padding-top: 4px; width: 300px; container-type: inline-size }
    @container (width < 250px) { p { background: blue } }`;
  const body = `<aside id=menu><p style="height:200px"></p></aside><main id=main style="background:tan"></main>
    <script>main.style.height = menu.offsetHeight + 'px'</script>`;
  const shot = await edited({ '/': page(body), [CSS]: css }, { [CSS]: ['4px; width: 300px', '9px; width: 200px'] });
  expect(shot.causes.map(({ property }) => property)).toEqual(['width', 'padding-top', 'background-color']);
});

const WHOLLY_EXPLAINED = {
  'html color-scheme': ['<h1>A</h1><input value=x>', ':root { color-scheme: light }', 'light', 'dark'],
  '#box::backdrop background-color': [
    '<p>A</p><dialog id=box>B</dialog><script>box.showModal()</script>',
    'dialog::backdrop { background: #0004 }',
    '4',
    '8',
  ],
  'input::-webkit-slider-thumb background-color': [
    '<input type=range>',
    'input, ::-webkit-slider-thumb { appearance: none; min-width: 9px; height: 9px }\n::-webkit-slider-thumb { background: red }',
    'red',
    'blue',
  ],
  'h2 background-color': [
    `<main><h2>Rows</h2>${rows(20, (n) => `<div>${n}</div>`)}</main>`,
    'main { height: 200px; overflow: auto }\nh2 { position: sticky; top: 0; background: red }',
    'red',
    'blue',
  ],
};
for (const [cause, [body, css, from, to]] of Object.entries(WHOLLY_EXPLAINED)) {
  test(`${cause} paints outside its element's box, and still explains every pixel`, async ({ edited }) => {
    const shot = await edited({ '/': page(body), [CSS]: css }, { [CSS]: [from, to] });
    expect(shot.causes.map(({ selector, property }) => `${selector} ${property}`)).toEqual([cause]);
  });
}

test('the outline that a layer between pixels is given for its shot is no cause', async ({ edited }) => {
  const css = '.toast { position: fixed; background: gold; transform: translateX(8px) }';
  const shot = await edited({ '/': page('<p class=toast>Saved</p>'), [CSS]: css }, { [CSS]: ['8px', '20.4px'] });
  expect(shot.causes.map(({ property }) => property)).toEqual(['transform']);
});
