import { measureContainment } from 'paintproof/sight';
import { expect, test } from '../helpers/test.js';
import { expectVerdicts, gap, show, wrap } from './cases.js';

const box = (style, content) => `<div id=t style="width:100px;height:40px;${style}">${content}</div>`;
const WIDE = '<div class=wide style="width:130px;height:20px;background:teal"></div>';

test('spill', ({ page }) =>
  expectVerdicts(page, measureContainment, {
    'content that fits': [box('border:1px solid', 'Saved'), 'inside'],
    'letters that lean out': ['<h1 id=t style="font:italic 40px/1 serif">fluffy Åjax</h1>', 'inside'],
    'a wide child': [box('', WIDE), 'spills', 'the box of div.wide reaches 30px past the right'],
    'a long word': [box('', 'Incomprehensibilities'), 'spills', 'the content of #t'],
    'too many lines': [box('', 'a<br>b<br>c<br>d'), 'spills', 'past the bottom'],
    'a wide child that paints nothing there': [box('', '<div style="width:500px">Hi</div>'), 'inside'],
    clipped: [box('overflow:hidden', WIDE), 'inside'],
    'clipped from outside': [wrap('width:100px;overflow:hidden', box('', WIDE)), 'inside'],
    'scrolled away': [box('overflow:auto', WIDE + gap(99) + WIDE), 'inside'],
    'escaping the clip': [box('overflow:hidden', WIDE.replace('style="', 'style="position:absolute;')), 'spills'],
    'shadows and rings': [
      box(
        'box-shadow:0 0 9px',
        '<input autofocus style="width:90px;outline:4px solid;box-shadow:0 0 0 8px red!important">',
      ),
      'inside',
    ],
    'a pseudo-element': [
      `<style>#t::after{content:"";position:absolute;left:-15px;width:9px;height:9px;background:red}</style>${box('position:relative', '')}`,
      'spills',
      '15px past the left',
    ],
    'generated text': [
      `<style>#t::after{content:"Incomprehensibilities_and_more"}</style>${box('', '')}`,
      'spills',
      'past the right',
    ],
    'below the fold': [gap(2000) + box('', WIDE), 'spills', '30px past the right'],
    'below the fold, and fitting': [gap(2000) + box('background:tan', 'Saved'), 'inside'],
    'beside something that moves': [
      `${box('background:tan', 'Saved')}<div id=n>${gap(9)}</div><script>setInterval(() => window.n && (n.style.background = '#' + Math.random().toString(16).slice(2, 8)))</script>`,
      'inside',
    ],
    'not displayed': [box('display:none', WIDE), 'unknown', 'display: none'],
  }));

test("a container's box replaces the element's own", async ({ page }) => {
  const target = await show(page, `<main>${wrap('width:80px', box('background:tan', ''))}</main>`);
  await expect(target).toStayInside();
  await expect(target).toStayInside(page.locator('main'));
  await expect(target).not.toStayInside('#x');
  expect((await measureContainment(target, page.locator('#x'))).spill).toEqual({
    left: 0,
    top: 0,
    right: 20,
    bottom: 0,
  });
});
