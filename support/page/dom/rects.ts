import type { Rect } from '../../image/geometry.js';

/** The element's border box, from the document's top left. */
export function documentRect(element: Element): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
}
