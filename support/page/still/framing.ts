import { areaOf, intersection, type Rect } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { documentRect, pageArea, viewportOrigin } from '../dom/rects.js';
import { rememberScroll, scrollableAxes, viewportScroller } from '../dom/scrolling.js';
import { ancestorsOf } from '../dom/tree.js';

export function viewportArea(): Rect {
  return wholePixels({ ...viewportOrigin(), width: innerWidth, height: innerHeight });
}

/** An element larger than a box that scrolls it can only be seen through that box. */
export function framedElement(element: Element): Element {
  return ancestorsOf(element).reduce((framed, ancestor) => {
    const { width, height } = framed.getBoundingClientRect();
    const axes = scrollableAxes(ancestor);
    const isTooLarge = (axes.x && width > ancestor.clientWidth + 1) || (axes.y && height > ancestor.clientHeight + 1);
    return isTooLarge ? ancestor : framed;
  }, element);
}

export function rememberScrollAround(element: Element): Undo[] {
  return [viewportScroller(), ...ancestorsOf(element)].map(rememberScroll);
}

/** Scrolls nothing when the element is already on show, since scrolling closes menus and tooltips. */
export function bringIntoView(element: Element): Undo[] {
  const undos = rememberScrollAround(element);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return undos;
}

export function fitsViewport(element: Element): boolean {
  const box = documentRect(element);
  return areaOf(intersection(box, viewportArea())) >= areaOf(box) - (box.width + box.height);
}

/** The size is rounded apart from the position, so a fractional offset cannot change it. */
export function wholePixels({ x, y, width, height }: Rect): Rect {
  const roundUp = (length: number): number => Math.ceil(length - 0.01);
  return { x: Math.round(x), y: Math.round(y), width: roundUp(width), height: roundUp(height) };
}

/** Rounding up can overhang the page's edge by a pixel. The rectangle then moves back, to keep its size. */
export function withinPage(rect: Rect): Rect {
  const page = pageArea();
  const x = rect.x + rect.width === page.width + 1 ? rect.x - 1 : rect.x;
  const y = rect.y + rect.height === page.height + 1 ? rect.y - 1 : rect.y;
  return intersection({ ...rect, x, y }, page);
}
