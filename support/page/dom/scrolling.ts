import type { Undo } from './override.js';

const SCROLLS = /auto|scroll/;

export function viewportScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** For each element with a wheel listener, whether the listener is its own. Empty unless this bundle notes them. */
const takesWheel = new WeakMap<Element, boolean>();

/** A framework's root listens for every event on behalf of others, and captures it too. */
export function noteWheelListener(element: Element, captures: boolean): void {
  takesWheel.set(element, !captures && takesWheel.get(element) !== false);
}

/** A box with a custom scroll bar clips its content and scrolls it by script. A map's layers are out of flow. */
function scrollsByScript(element: Element): boolean {
  if (!takesWheel.get(element)) return false;
  const box = element.getBoundingClientRect();
  return [...element.children].some((child) => {
    const { left, top, right, bottom, width } = child.getBoundingClientRect();
    const overhang = Math.max(box.left - left, box.top - top, right - box.right, bottom - box.bottom);
    return width > 0 && overhang > 1 && !/absolute|fixed/.test(getComputedStyle(child).position);
  });
}

export function overflowingAxes(element: Element): { x: boolean; y: boolean } {
  return { x: element.scrollWidth > element.clientWidth + 1, y: element.scrollHeight > element.clientHeight + 1 };
}

/** The axes on which a person can scroll this box. The viewport's own scrolling does not count. */
export function scrollableAxes(element: Element): { x: boolean; y: boolean } {
  const { x, y } = overflowingAxes(element);
  if ((!x && !y) || lendsOverflowToViewport(element)) return { x: false, y: false };
  const { overflowX, overflowY } = getComputedStyle(element);
  if (overflowX === 'hidden' && overflowY === 'hidden' && scrollsByScript(element)) return { x, y };
  return { x: x && SCROLLS.test(overflowX), y: y && SCROLLS.test(overflowY) };
}

export function isScrollable(element: Element): boolean {
  // One style is quicker to read than four sizes.
  if (!SCROLLS.test(getComputedStyle(element).overflow) && !takesWheel.has(element)) return false;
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
