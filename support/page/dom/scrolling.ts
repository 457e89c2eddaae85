import type { Undo } from './override.js';

const SCROLLS = /auto|scroll/;

export function viewportScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** The axes on which a person can scroll this box. The viewport's own scrolling does not count. */
export function scrollableAxes(element: Element): { x: boolean; y: boolean } {
  const overflowsX = element.scrollWidth > element.clientWidth + 1;
  const overflowsY = element.scrollHeight > element.clientHeight + 1;
  if ((!overflowsX && !overflowsY) || lendsOverflowToViewport(element)) return { x: false, y: false };
  const { overflowX, overflowY } = getComputedStyle(element);
  return { x: overflowsX && SCROLLS.test(overflowX), y: overflowsY && SCROLLS.test(overflowY) };
}

export function isScrollable(element: Element): boolean {
  // One style is quicker to read than four sizes.
  if (!SCROLLS.test(getComputedStyle(element).overflow)) return false;
  const { x, y } = scrollableAxes(element);
  return x || y;
}

export function lendsOverflowToViewport(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && getComputedStyle(root).overflow === 'visible');
}

/** `instant` overrides a page's `scroll-behavior: smooth`. */
export function jumpTo(scroller: Element, left: number, top: number): void {
  scroller.scrollTo({ left, top, behavior: 'instant' });
}

export function rememberScroll(scroller: Element): Undo {
  const { scrollLeft, scrollTop } = scroller;
  return () => jumpTo(scroller, scrollLeft, scrollTop);
}

export function isPinnedToViewport(element: Element | null): boolean {
  if (!element) return false;
  return /fixed|sticky/.test(getComputedStyle(element).position) || isPinnedToViewport(element.parentElement);
}
