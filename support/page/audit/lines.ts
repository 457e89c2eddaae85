import { areaOf } from '../../image/geometry.js';
import { type Box, isOutOfFlow } from './layout.js';

/** The children that take part in the box's flow. */
export function itemsOf(box: Box): Box[] {
  return box.children
    .flatMap((child) => (child.display === 'contents' ? itemsOf(child) : child))
    .flatMap((child) => (areaOf(child.rect) === 0 && child.children.length === 1 ? itemsOf(child) : child))
    .filter((child) => !isOutOfFlow(child) && child.isVisible && Math.min(child.rect.width, child.rect.height) > 2);
}

/** An item starts a new line when it lies below the one before it. */
export function linesOf(items: Box[]): Box[][] {
  const lines: Box[][] = [];
  for (const item of items) {
    const last = lines.at(-1)?.at(-1)?.rect;
    const isBeside = last && item.rect.y < last.y + last.height - Math.min(last.height, item.rect.height) / 2;
    if (isBeside) lines.at(-1)?.push(item);
    else lines.push([item]);
  }
  return lines;
}
