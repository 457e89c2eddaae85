import { measureReadability } from 'paintproof/sight';
import { expect, test } from '../helpers/test.js';
import { cover, expectVerdicts, show, wrap } from './cases.js';

const text = (style = '', words = 'Three findings need a look') => `<div id=t style="${style}">${words}</div>`;
const sweep = (title, cases) => test(title, ({ page }) => expectVerdicts(page, measureReadability, cases));
const ELLIPSIS = 'white-space:nowrap;overflow:hidden;text-overflow:ellipsis';
const CLAMP = 'display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden';

sweep('contrast', {
  'just enough, in small type': [text('color:#767676;font-size:11px'), 'readable', '4.54:1'],
  'just too little': [text('color:#777'), 'unreadable', '4.47:1 (#777777 on #ffffff), and 4.5:1 is needed'],
  'large type needs less': [text('color:#888;font-size:24px'), 'readable'],
  'a translucent colour': [text('color:#0006'), 'unreadable', '#999999 on #ffffff'],
  'a faded ancestor': [wrap('opacity:.4', text()), 'unreadable', 'contrast is 2.8'],
  'a scrim over it': [text() + cover('background:#fffb'), 'unreadable', 'contrast'],
  'a sibling behind it': [cover('background:#123') + text('position:relative;color:#fff'), 'readable'],
  'the light end of a gradient': [
    text('width:190px;color:#fff;background:linear-gradient(90deg,#000,#ddd)'),
    'unreadable',
    'contrast',
  ],
  'the last word on its own colour': [
    text('color:#fff;background:linear-gradient(90deg,#000 150px,#fff 0)'),
    'unreadable',
    '1:1',
  ],
  'one faint child': [text('', 'Total <small style="color:#ccc">net</small>'), 'unreadable', 'in small'],
  'gradient letters': [text('background:linear-gradient(#00f,#800) text;color:#0000'), 'readable'],
  'pale gradient letters': [text('background:linear-gradient(#ff0,#0ff) text;color:#0000'), 'unreadable', 'contrast'],
  'outlined letters': [text('font:bold 40px sans-serif;color:#fff;-webkit-text-stroke:2px #000'), 'readable'],
  'a blur': [text('filter:blur(2px)'), 'unreadable'],
  'a placeholder': ['<style>::placeholder{color:#bbb}</style><input id=t placeholder=Search>', 'unreadable', '#bbbbbb'],
  'a field': ['<input id=t value=query autofocus>', 'readable', '21:1'],
  'SVG text': ['<svg><text id=t y=20 fill=#999>Axis</text></svg>', 'unreadable', '#999999'],
  'an emoji alone': [text('', '🎉'), 'readable'],
  'selected text': [`${text()}<script>getSelection().selectAllChildren(t)</script>`, 'readable'],
});

sweep('truncation', {
  'an ellipsis': [text(`width:120px;${ELLIPSIS}`), 'unreadable', 'truncated by #t (text-overflow: ellipsis)'],
  'an ellipsis that is not needed': [text(`width:300px;${ELLIPSIS}`), 'readable'],
  'an ellipsis for the sake of later text': [
    wrap(`width:50px;${ELLIPSIS}`, '<span id=t>Saved</span> and sent'),
    'unreadable',
    '#x',
  ],
  'a line clamp': [text(`width:70px;${CLAMP}`), 'unreadable', 'line-clamp: 2'],
  'a line clamp that is not needed': [text(`width:120px;${CLAMP}`), 'readable'],
  'its own clip': [text('height:9px;overflow:hidden'), 'unreadable', 'clipped by #t'],
  'a clip of spare room': [text('height:16px;line-height:16px;overflow:hidden', 'Save'), 'readable'],
  "an ancestor's clip": [wrap('width:90px;overflow:hidden', text('white-space:nowrap')), 'unreadable', 'clipped by #x'],
  'a long value': ['<input id=t size=4 value="Three findings">', 'unreadable', 'does not fit'],
  'a cover': [text() + cover('left:100px'), 'unreadable', 'covered by #x'],
  'a cover beside the text': [text('background:#ffd') + cover('left:300px'), 'readable'],
  'a label for screen readers': [
    text(
      '',
      'Close <span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">this dialog</span>',
    ),
    'readable',
  ],
  'no text': [text('height:9px;background:red', ''), 'unknown', 'has no text'],
  'not displayed': [wrap('display:none', text()), 'unreadable', '#x (display: none)'],
});

test('`contrast` replaces the AA ratio, and must be one', async ({ page }) => {
  const target = await show(page, text('color:#666'));
  await expect(target).not.toBeReadable({ contrast: 7 });
  await expect(target).toBeReadable({ contrast: 5.7 });
  await expect(measureReadability(target, { contrast: 45 })).rejects.toThrow('from 1 to 21');
});
