import { measureSight, OVERLAY_ATTRIBUTE } from 'paintproof/sight';
import { expect, test } from '../helpers/test.js';
import { button, cover, expectVerdicts, frame, gap, samples, show, wrap } from './cases.js';

test.use({ viewport: samples.viewport });

const TEXT = '<span id=t>Three findings need a look</span>';
const HALF = 'left:100px';
const everyFrame = (code) =>
  `<script>(function tick(n) { const colour = 'hsl(' + n * 47 + ' 99% 40%)'; ${code}; requestAnimationFrame(() => tick(n + 1)) })(0)</script>`;
const sweep = (title, cases) => test(title, ({ page }) => expectVerdicts(page, measureSight, cases));

sweep(
  'the sample cases',
  Object.fromEntries(samples.cases.map((sample) => [sample.name, [sample.body, sample.expect, sample.names]])),
);

sweep('covers', {
  'a light scrim': [button() + cover('background:#0006'), 'seen'],
  'an all but opaque scrim': [button() + cover('background:#fff;opacity:.98'), 'unseen', '#x'],
  "the element's own colour": [
    `<div id=t style="width:160px;height:40px;background:teal"></div>${cover(`${HALF};background:teal`)}`,
    'partial',
    /50%.*#x/,
  ],
  'black over black text': [TEXT + cover(`${HALF};background:#000`), 'partial', '#x'],
  "the flood's colour": [button() + cover(`${HALF};background:#f0f`), 'partial', /50%.*#x/],
  'a few pixels of a large card': [
    `<div id=t style="height:400px;background:tan"></div>${cover('left:99px;top:99px;width:6px;height:6px')}`,
    'partial',
    '99%',
  ],
  'text over it': [`${button()}<b id=x style="position:absolute;left:30px;top:30px">Over</b>`, 'partial', '#x'],
  "a neighbour's shadow": [button() + cover('left:300px;box-shadow:0 0 0 200px #eee'), 'partial', /50%.*#x/],
  'an inert sheet': [button() + cover().replace('<div', '<div inert'), 'unseen', '#x'],
  'a clear sheet over the real cover': [
    `${button()}${cover()}<div style="position:fixed;inset:0"></div>`,
    'unseen',
    /covered by #x \(position: absolute\)$/,
  ],
  "the cover's child": [
    button() + cover('background:none', '<p style="margin:0;height:99px;background:tan">'),
    'unseen',
    'covered by p in #x',
  ],
  'an opaque backdrop': [
    `<style>::backdrop{background:#222}</style>${button()}<dialog id=x>Hi</dialog><script>x.showModal()</script>`,
    'unseen',
    '#x::backdrop',
  ],
  'a popover': [
    `${button()}<div id=x popover style="inset:0 auto auto 100px;width:200px;height:99px"></div><script>x.showPopover()</script>`,
    'partial',
    '#x',
  ],
  'a float that a stacking probe would lift it over': [
    `<div id=x style="float:left;width:80px;height:40px;background:tan"></div><div id=t style="width:160px;height:40px;background:teal"></div>`,
    'partial',
    /50%.*#x/,
  ],
  'a later background, which text is drawn over': [
    `<div id=t>Saved</div><div style="margin-top:-20px;height:40px;background:#ddd"></div>`,
    'seen',
  ],
  'white text on a sibling, half covered': [
    `<div style="position:absolute;width:300px;height:40px;background:#123"></div><span id=t style="position:relative;color:#fff">Three findings need a look</span>${cover(HALF)}`,
    'partial',
    '#x',
  ],
  'the blank part of a white card': [
    `<div id=t style="background:#fff;padding:30px;width:300px">Saved</div>${cover('left:200px')}`,
    'seen',
  ],
  'a shared border': [
    '<button id=t style="border:1px solid;background:none;padding:9px">One</button><button style="position:relative;margin-left:-1px;padding:9px">Two</button>',
    'seen',
  ],
  'half of a hairline': [`<div id=t style="width:160px;border-top:1px solid"></div>${cover(HALF)}`, 'partial', '50%'],
  'a child under an outer background': [
    wrap('background:#eee', '<div id=t>Saved <b style="position:relative;z-index:-1">and sent</b></div>'),
    'partial',
    '#x',
  ],
  'a white menu over what covers its parent': [
    '<div id=t>Menu<p style="position:absolute;z-index:1;margin:0;padding:30px;background:#fff">Open</p></div><div style="height:200px;background:#fff"></div>',
    'seen',
  ],
  'a shape over a shape': [
    '<svg><rect id=t width=80 height=40 /><rect id=x x=40 width=80 height=40 fill=tan /></svg>',
    'partial',
    /50%.*#x/,
  ],
  'a positioned pseudo-element': [
    `<style>#t::after{content:"";position:absolute;left:120px;width:40px;height:20px;background:red}</style><span id=t style="position:relative">Inbox</span>${cover(HALF)}`,
    'partial',
    '#x',
  ],
  'rules marked important': [
    `<style>#t{opacity:1!important;box-shadow:none!important;color:#fff!important;transition:all 9s!important}#x{opacity:1!important}</style>${button()}${cover(HALF)}`,
    'partial',
    /50%.*#x/,
  ],
  'an important pseudo-element': [
    `<style>#x::after{content:"";position:absolute;inset:0 0 0 100px;background:tan;opacity:1!important}</style>${wrap('', button())}`,
    'partial',
    /50%.*#x::after/,
  ],
  "its parent's text": [
    wrap('font-size:40px', '<div id=t style="height:40px;margin-bottom:-40px;background:tan"></div>WWW'),
    'partial',
    'the text of #x',
  ],
  'the walk guide': [
    `${button()}<div id=g ${OVERLAY_ATTRIBUTE}><template shadowrootmode=open><style>::backdrop{background:#000}</style><p popover style="inset:0;width:99%;height:99%"></template></div><script>g.shadowRoot.querySelector('p').showPopover()</script>`,
    'seen',
  ],
});

sweep('effects', {
  'a blend mode': [`<div style="background:#fc0">${button('mix-blend-mode:multiply')}</div>`, 'seen'],
  'blended away': ['<span id=t style="mix-blend-mode:screen">Saved</span>', 'unseen'],
  'a grey filter': [wrap('filter:grayscale(1)', button()), 'seen'],
  'an inverting filter, half covered': [
    `<div style="filter:invert(1)">${button()}</div>${cover(HALF)}`,
    'partial',
    /50%.*#x/,
  ],
  'a filter that fades it out': [wrap('filter:opacity(0)', button()), 'unseen', '#x (filter'],
  'a mask': [wrap('width:160px;mask:linear-gradient(90deg,#000 50%,#0000 0)', button()), 'partial', /50%.*#x \(mask/],
  'its own clip path': [button('clip-path:circle(18px)'), 'seen'],
  'all but transparent': [button('opacity:.01'), 'unseen', 'opacity: 0.01'],
  'transparent text over stripes': [
    wrap(
      'background:repeating-linear-gradient(90deg,#000 0 3px,#fff 0 6px)',
      '<span id=t style="color:#0000">Saved</span>',
    ),
    'unseen',
  ],
  'gradient text': [
    '<h1 style="background:linear-gradient(red,blue) text;color:#0000"><span id=t>Saved</span></h1>',
    'seen',
  ],
  'only a shadow': ['<div id=t style="width:40px;height:40px;box-shadow:0 0 0 3px"></div>', 'seen'],
  'only a backdrop filter': ['<div id=t style="width:40px;height:40px;backdrop-filter:invert(1)"></div>', 'seen'],
  'only a child is visible': [
    `<div id=t style="visibility:hidden">${button('visibility:visible;font-size:30px').replace('id=t', '')}</div>`,
    'seen',
  ],
  'a broken image': ['<img id=t src="data:," alt=Logo>', 'seen'],
  'a label sent far off': ['<a id=t>Close <i style="position:absolute;left:-9999px">this dialog</i></a>', 'seen'],
  'the body': ['<body id=t><h1>Saved</h1><p>Twice', 'seen'],
  'a checkbox': ['<input id=t type=checkbox>', 'seen'],
  'a select': ['<select id=t><option>One</select>', 'seen'],
  'a progress bar': ['<progress id=t value=.5></progress>', 'seen'],
  'a frame': ['<iframe id=t srcdoc="<body bgcolor=white>Hi"></iframe>', 'seen'],
  'a closed shadow root': ['<div id=t><template shadowrootmode=closed>Saved</template></div>', 'seen'],
  'a row with collapsed borders': [
    '<table style="border-collapse:collapse" border=1><tr id=t style="background:tan"><td>One<td>Two</table>',
    'seen',
  ],
});

sweep('clips', {
  'a right-to-left page, scrolled': [
    `<html dir=rtl><div style="width:3000px">${button('margin-right:1500px')}</div><script>scrollTo(-800,0)</script>`,
    'partial',
    /50%.*viewport/,
  ],
  'two boxes': [
    `<div id=outer style="height:20px;overflow:hidden">${wrap('width:120px;overflow:hidden', button())}</div>`,
    'partial',
    /3[78]%.*#outer.*#x/,
  ],
  'only the empty part of a line': [
    wrap('width:300px;overflow:hidden', '<div id=t style="width:900px">Saved</div>'),
    'seen',
  ],
  'only the blank part of a canvas': [
    wrap('width:80px;overflow:hidden', '<canvas id=t></canvas><script>t.getContext("2d").fillRect(5,5,60,20)</script>'),
    'seen',
  ],
  'only the room around letters': [
    wrap('height:22px;font:30px/22px sans-serif;overflow:hidden', '<span id=t>ocean</span>'),
    'seen',
  ],
  'the end of a line': [wrap('width:90px;white-space:nowrap;overflow:hidden', TEXT), 'partial', '#x'],
  'a sliver is left': [wrap('width:4px;overflow:hidden', button()), 'partial', /^partial: [23]%/],
  'rounded corners': [wrap('width:160px;border-radius:8px;overflow:hidden', button('display:block')), 'seen'],
  'paint containment': [wrap('width:80px;contain:paint', button()), 'partial', /50%.*#x \(contain/],
  'a transform holds a fixed child': [
    wrap('height:20px;overflow:hidden;translate:0', button('position:fixed')),
    'partial',
    /50%.*#x/,
  ],
  'a turned box': [wrap('margin:99px;width:80px;rotate:45deg;overflow:hidden', button()), 'partial', /(49|5[01])%.*#x/],
  'a scaled box': [wrap('margin:99px;width:80px;scale:2;overflow:hidden', button()), 'partial', /50%.*#x/],
  'a zoomed box': [wrap('width:80px;zoom:1.5;overflow:hidden', button()), 'partial', /50%.*#x/],
  'a scrolled box': [
    `${wrap('height:99px;overflow:auto', button('display:block') + gap(300))}<script>x.scrollTop=30</script>`,
    'partial',
    /25%.*scrolled out of #x/,
  ],
  "a list's own scrolled content": [`<div id=t style="height:60px;overflow:auto">${'<p>Row'.repeat(30)}</div>`, 'seen'],
  'taller than the viewport': ['<div id=t style="height:2320px;background:tan"></div>', 'partial', /25%.*viewport/],
  'the top layer escapes': [
    wrap(
      'height:0;overflow:hidden;opacity:0;translate:0',
      `<div id=p popover>${button()}</div><script>p.showPopover()</script>`,
    ),
    'seen',
  ],
  'hidden by an ancestor': [wrap('visibility:hidden', `<p>${button()}</p>`), 'unseen', '#x (visibility: hidden)'],
  'for screen readers': ['<span id=t style="position:absolute;clip:rect(0,0,0,0)">Skip</span>', 'unseen', '#t (clip'],
});

sweep('frames', {
  'in a frame': [
    `${gap(900)}${frame(button(), 'padding:9px;border:5px solid')}<script>scrollTo(0,900)</script>`,
    'seen',
  ],
  'covered from outside': [frame(button()) + cover(HALF), 'partial', /50%.*#x/],
  'cut by the frame': [frame(button(), 'width:80px'), 'partial', /50%.*#f/],
  'in a scaled frame': [frame(button() + cover('left:80px'), 'scale:.5'), 'partial', /(49|5[01])%.*#x/],
  'in a turned frame': [frame(button(), 'margin:150px;rotate:90deg'), 'seen'],
  'in a transparent frame': [frame(button(), 'opacity:0'), 'unseen', '#f (opacity'],
});

sweep('motion', {
  'under an animated cover': [
    `<style>@keyframes k{to{background:red}}</style>${button()}${cover('animation:k .1s infinite')}`,
    'unseen',
    '#x',
  ],
  'sliding by CSS': [`<style>@keyframes k{to{translate:200px}}</style>${button('animation:k .3s infinite')}`, 'seen'],
  'sliding by script': [button() + everyFrame('t.style.translate = n * 3 % 200 + "px"'), 'seen'],
  'under a flashing cover': [button() + cover() + everyFrame('x.style.background = colour'), 'unseen'],
  'clear text on a flashing box': [
    wrap('', '<span id=t style="color:#0000">Saved</span>') + everyFrame('x.style.background = colour'),
    'unseen',
  ],
  'a canvas that keeps drawing': [
    `<canvas id=t></canvas>${everyFrame('c = t.getContext("2d"); c.fillStyle = colour; c.fillRect(0, 0, 300, 150)')}`,
    'seen',
  ],
  'replaced on every frame': [wrap('', '') + everyFrame('x.innerHTML = "<b id=t>Saved</b>"'), 'unknown', 'replaced'],
});

test('a hovered element cannot be slid, so the share that is cut off is estimated', async ({ page }) => {
  const target = await show(
    page,
    '<div id=t style="background:tan"><div style="height:1160px;background:teal"></div></div>',
  );
  await page.mouse.move(99, 99);
  expect((await measureSight(target)).share).toBeCloseTo(0.5);
});

test('a handle below the fold is judged against the whole page on request', async ({ page }) => {
  const handle = await (await show(page, gap(2000) + button() + cover(`top:2000px;${HALF}`))).elementHandle();
  expect(await measureSight(handle)).toMatchObject({ verdict: 'unseen', causes: [{ kind: 'off-screen' }] });
  expect(await measureSight(handle, { bounds: 'page' })).toMatchObject({
    share: 0.5,
    area: { x: 20, y: 2020, width: 160, height: 40 },
    causes: [{ kind: 'covered', selector: '#x', rect: { x: 100, y: 2000 } }],
  });
});
