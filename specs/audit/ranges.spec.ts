import { expect, test } from './auditor.js';
import { CLEAR_IMAGE, links, PROSE } from './cases.js';

test.slow();

const LINES = '<p style="margin:0">First of the lines</p><p id="a" style="margin-bottom:0">Second goes here</p>';

test('a range ends where the content starts to fit, and few widths are drawn', async ({ audit }) => {
  const found = await audit('<div style="width:613px;height:40px;background:#79b"></div>', [320, 1400]);
  expect(found.brief).toEqual(['off-screen 320-632']);
  expect(found.drawn).toBeLessThan(40);
});

test('a fault one pixel wide is found from a breakpoint in ems, in a sheet of another origin', async ({
  audit,
  serve,
}) => {
  const url = await serve({ '/a.css': '@media (30.0625em <= width < 30.125em) { #a { margin-top: -20px } }' });
  const found = await audit(`<link rel="stylesheet" href="${url}/a.css">${LINES}`, [450, 520]);
  expect(found.brief).toContain('collision 481-481');
});

test('a stray wrap between two regular widths is found', async ({ audit }) => {
  const found = await audit(
    `<nav style="padding-left:700px">${links(8, 20, 'overflow:hidden;text-indent:-99px;background:#79b')}</nav>`,
    [860, 950],
  );
  expect(found.brief).toEqual(['stray-wrap 880-899']);
});

test('queries that overlap or leave a gap make a narrow range, unless nothing jumps', async ({ audit }) => {
  const menus = (narrow, wide) => `<style>
    #burger, #links { display: none }
    @media (max-width: ${narrow}px) { #burger { display: block } }
    @media (min-width: ${wide}px) { #links { display: block } }
    @media (max-width: 600px) { p { font-size: 15px } }
    </style><header><button id="burger">Menu</button><nav id="links">${links(3, 80)}</nav></header><p>${PROSE}</p>
    <main></main><script>(onresize = () => { document.querySelector('main').innerHTML = '<p>Drawn anew</p>' })()</script>`;
  expect((await audit(menus(600, 600), [590, 610])).brief).toEqual(['narrow-range 600-600']);
  expect((await audit(menus(597, 600), [590, 610])).brief).toEqual(['narrow-range 598-599']);
  expect((await audit(menus(599, 600), [590, 610])).brief).toEqual([]);
});

test('an overhang that is there at every width is a design, and one that sets in is a fault', async ({ audit }) => {
  const card = (width) => `<div style="position:relative;width:${width};height:60px;background:#dde">
    <button style="position:absolute;left:200px;width:100px">Buy it</button></div>`;
  expect((await audit(card('250px'), [500, 700])).brief).toEqual([]);
  expect((await audit(card('50vw'), [500, 700])).brief).toEqual(['spill 500-598']);
});

test('an overhang that nobody sees does not stretch the range of a fault in the same box', async ({ audit }) => {
  const body = `<div style="width:50vw;background:#dde"><img src="${CLEAR_IMAGE}" width="400" height="20">
    <p style="width:280px;background:#79b">Wide</p></div>`;
  expect((await audit(body, [500, 700])).brief).toEqual(['spill 500-558']);
});

test('a button that slides off the screen is a fault all the way, and a drawer that a script shuts is none', async ({
  audit,
}) => {
  const clipped = '<style>html { overflow-x: hidden }</style>';
  const button = '<button style="position:absolute;left:560px;width:50px">Pay</button>';
  expect((await audit(clipped + button, [500, 650])).brief).toEqual(['off-screen 500-609']);
  const drawer = `<div style="position:absolute;width:200px">Your basket is empty</div><script>
    (onresize = () => { document.querySelector('div').style.left = innerWidth < 560 ? '100%' : '0' })()</script>`;
  expect((await audit(clipped + drawer, [500, 650])).brief).toEqual([]);
});

test('a link that wraps out of sight is cut off, and a menu folded at a breakpoint is not', async ({ audit }) => {
  const header = (
    css,
  ) => `<style>${css}</style><div id="top" style="overflow:hidden"><b style="float:left;width:300px">Acme</b>
    <p style="float:left;margin:0">${links(2, 100)}</p></div>`;
  expect((await audit(header('#top { height: 22px }'), [480, 600])).brief).toEqual(['cut-off 480-539']);
  const folded = '@media (max-width: 560px) { #top { height: 22px } #top p { clear: left } }';
  expect((await audit(header(folded), [480, 600])).brief).toEqual([]);
});

test('a fixed header that grows over the page collides with it', async ({ audit }) => {
  const body = `<div style="position:fixed;inset:0 0 auto;background:#dde">${links(4, 130, 'line-height:40px')}</div>
    <p style="margin-top:30px">Welcome to the shop</p>`;
  expect((await audit(body, [480, 560])).brief).toEqual(['collision 480-519']);
});

test('a debounced resize handler and a transition finish before the page is measured', async ({ audit }) => {
  const body = `<div style="width:400px;height:40px;background:#79b;transition:width 9s"></div><script>{
    let timer;
    const fit = () => { document.querySelector('div').style.width = (innerWidth >= 530 ? 900 : 400) + 'px' };
    onresize = () => { clearTimeout(timer); timer = setTimeout(fit, 250) };
  }</script>`;
  expect((await audit(body, [500, 560])).brief).toEqual(['off-screen 530-560']);
});
