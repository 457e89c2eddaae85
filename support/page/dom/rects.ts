import type { Point, Rect } from '../../image/geometry.js';
import { viewportScroller } from './scrolling.js';

/** Where the viewport's top left is in the document. One that starts at the right has a negative `scrollX`. */
export function viewportOrigin(): Point {
  const { scrollWidth, clientWidth } = viewportScroller();
  const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
  const startsAtRight = writingMode === 'horizontal-tb' ? direction === 'rtl' : writingMode.endsWith('rl');
  return { x: scrollX + (startsAtRight ? scrollWidth - clientWidth : 0), y: scrollY };
}

export function inDocument({ x, y, width, height }: Rect): Rect {
  const origin = viewportOrigin();
  return { x: x + origin.x, y: y + origin.y, width, height };
}

/** The element's border box, from the document's top left. */
export function documentRect(element: Element): Rect {
  return inDocument(element.getBoundingClientRect());
}

export function pageArea(): Rect {
  const { scrollWidth, scrollHeight } = viewportScroller();
  return { x: 0, y: 0, width: Math.max(scrollWidth, innerWidth), height: Math.max(scrollHeight, innerHeight) };
}
