import { measureReach, scrollToReach } from 'paintproof/sight';
import { expect, test } from '../helpers/test.js';
import { button, cover, expectVerdicts, frame, gap, show, wrap } from './cases.js';

const bar = (style) => `<div id=bar style="position:fixed;left:0;right:0;background:#222;${style}"></div>`;
const scroller = (content) => `<div class=list style="height:200px;overflow:auto">${content}</div>`;

test('reach', ({ page }) =>
  expectVerdicts(page, measureReach, {
    'below the fold, with smooth scrolling': [
      `<html style="scroll-behavior:smooth">${gap(2000)}${button()}`,
      'reachable',
    ],
    'off to the side': [wrap('width:300px;overflow:auto', button('margin-left:900px')), 'reachable'],
    'under a header that fills most of the screen': [
      bar('top:0;height:65vh') + gap(2000) + button() + gap(2000),
      'reachable',
    ],
    'taller than the viewport': ['<div id=t style="height:3000px;background:tan"></div>', 'reachable'],
    'tall, with most of its paint at the far end': [
      `<div id=t>Top${gap(900)}<div style="height:900px;background:tan"></div></div>`,
      'reachable',
    ],
    'a badge on its corner': [button() + cover('left:170px;height:30px'), 'reachable'],
    'a checkbox under its label': [
      '<label><input id=t type=checkbox><i style="position:absolute;inset:0"></i></label>',
      'reachable',
    ],
    'in a box with hidden overflow': [
      wrap('height:99px;overflow:hidden', gap(300) + button()),
      'unreachable',
      '#x (overflow: hidden)',
    ],
    'hidden on the axis that matters': [
      wrap('width:300px;height:99px;overflow:hidden auto', button('margin-left:900px') + gap(300)),
      'unreachable',
      '#x',
    ],
    'on a locked page': [
      `<body style="overflow:hidden">${gap(2000)}${button()}`,
      'unreachable',
      'a wheel does not scroll body',
    ],
    'in a box that cancels the wheel': [
      `${scroller(gap(900) + button())}<script>document.querySelector('.list').onwheel = () => false</script>`,
      'unreachable',
      'wheel events are cancelled',
    ],
    'in a frame that does not scroll': [
      frame(gap(900) + button()).replace('id=f', 'id=f scrolling=no'),
      'unreachable',
      '#f',
    ],
    'for ever under a footer': [bar('bottom:0;height:99px') + gap(2000) + button(), 'unreachable', 'covered by #bar'],
    'fixed below the viewport': [button('position:fixed;top:110vh') + gap(3000), 'unreachable', 'outside the viewport'],
    'under a clear sheet': [button() + cover('background:none'), 'unreachable', 'a click would land on #x'],
    'under a clear sheet outside its frame': [frame(button()) + cover('background:none'), 'unreachable', '#x'],
    'with pointer events off': [wrap('pointer-events:none', button()), 'unreachable', '#x (pointer-events: none)'],
    'behind a modal dialog': [`${button()}<dialog id=x>Hi</dialog><script>x.showModal()</script>`, 'unreachable', '#x'],
  }));

const DEEP =
  gap(1500) +
  scroller(gap(900) + frame(gap(700) + button('', 'onclick="this.textContent=1"') + gap(700)) + gap(900)) +
  gap(900);
const offsets = (page) => page.evaluate(() => [scrollY, document.querySelector('.list').scrollTop, frames[0].scrollY]);

test('scrollToReach stays, and gives a point at which a real click lands', async ({ page }) => {
  const target = await show(page, DEEP);
  const { point } = await scrollToReach(target);
  await page.mouse.click(point.x, point.y);
  await expect(target).toHaveText('1');
});

test('toBeReachable scrolls everything back', async ({ page }) => {
  const target = await show(page, DEEP);
  await page.evaluate(() => scrollTo(0, 7));
  await expect(target).toBeReachable();
  expect(await offsets(page)).toEqual([7, 0, 0]);
});

test('toBeReachable waits for content that appears when it is scrolled to', async ({ page }) => {
  const reveal =
    '<script>new IntersectionObserver(([e]) => { t.style.opacity = +e.isIntersecting }).observe(t)</script>';
  await expect(await show(page, gap(2000) + button('opacity:0;transition:opacity .1s .5s') + reveal)).toBeReachable({
    timeout: 60_000,
  });
});
