import { measureContainment, measureReadability, measureSight } from 'paintproof/sight';
import { expect, test } from '../helpers/test.js';
import { gap, show } from './cases.js';

// The target is hovered into being, clipped and covered, so that every probe runs.
const BUSY = `
<style>
  @keyframes spin { to { rotate: 1turn } }
  * { transition: all 5s }
  #spinner { width: 9px; height: 9px; background: red; animation: spin 1000s linear infinite }
  #menu:not(:hover) #t { display: none }
  #t { width: 400px; background: tan; opacity: 1 !important; box-shadow: none !important }
</style>
<div id=spinner></div>
<div id=menu style="width:300px;height:90px;overflow:auto">${gap(30)}<div id=trigger>Menu</div>
  <div id=t style="padding:1px"><input value="some words"> and <b>more</b></div>${gap(300)}
</div>
<div style="position:absolute;left:40px;top:62px;width:50px;height:30px;background:#000"></div>${gap(3000)}`;

const EVENTS =
  'focusin focusout mouseover mouseout pointerleave scroll resize selectionchange select transitionrun animationstart animationcancel';

const stateOf = (page) =>
  page.evaluate(() => ({
    html: document.documentElement.outerHTML,
    focus: document.activeElement.localName,
    hover: [...document.querySelectorAll(':hover')].map(({ id }) => id),
    scroll: [scrollY, menu.scrollTop, menu.scrollLeft],
    selection: [document.activeElement.selectionStart, document.activeElement.selectionEnd],
    animations: document
      .getAnimations()
      .map(({ playState, playbackRate, startTime }) => [playState, playbackRate, Math.round(startTime)]),
    sheets: document.adoptedStyleSheets.length,
  }));

const twoFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

for (const hovered of ['trigger', 't']) {
  test(`measuring leaves the page as it was, with the pointer on #${hovered}`, async ({ page }) => {
    const target = await show(page, BUSY);
    await page.evaluate(() => {
      scrollTo(0, 5);
      menu.scrollTop = 10;
    });
    await page.locator('#trigger').hover();
    await page.locator(`#${hovered}`).hover({ position: { x: 250, y: 8 } });
    await page.locator('input').evaluate((input) => {
      input.focus();
      input.setSelectionRange(2, 6);
    });
    await twoFrames(page);
    await page.evaluate((names) => {
      for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
      window.heard = [];
      for (const name of names.split(' '))
        addEventListener(
          name,
          ({ target, propertyName }) => heard.push([name, target.localName, propertyName].join()),
          true,
        );
    }, EVENTS);
    const before = await stateOf(page);
    expect(before).toMatchObject({
      focus: 'input',
      scroll: [5, 10, 0],
      selection: [2, 6],
      hover: expect.arrayContaining([hovered]),
    });

    const sight = await measureSight(target, { picture: true });
    expect(sight.causes.map(({ kind }) => kind).sort()).toEqual(['covered', 'scrolled']);
    expect((await measureReadability(target)).summary).toContain('covered by');
    expect((await measureContainment(target, page.locator('#trigger'))).verdict).toBe('spills');

    await twoFrames(page);
    expect(await stateOf(page)).toEqual(before);
    expect(await page.evaluate(() => heard)).toEqual([]);
  });
}

test('an ordinary measurement writes nothing to the DOM', async ({ page }) => {
  const target = await show(page, '<button id=t>Save</button>');
  await page.evaluate(() => {
    window.writes = 0;
    new MutationObserver(() => writes++).observe(document, { subtree: true, attributes: true, childList: true });
  });
  await expect(target).toBeSeen();
  expect(await page.evaluate(() => writes)).toBe(0);
});

test("measurements of one page do not see each other's probes", async ({ page }) => {
  await show(page, '<p id=t>Saved <b>twice</b></p>');
  const sights = await Promise.all(['#t', 'b', '#t', 'b'].map((selector) => measureSight(page.locator(selector))));
  expect(sights.map(({ verdict }) => verdict)).toEqual(['seen', 'seen', 'seen', 'seen']);
});
