import { type Rect, union } from './geometry.js';

export function inflate({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function moved(rect: Rect, byX: number, byY: number): Rect {
  return { ...rect, x: rect.x + byX, y: rect.y + byY };
}

/** Each edge goes to the nearest whole pixel, as Chromium snaps a box. */
export function snapped({ x, y, width, height }: Rect): Rect {
  const [left, top] = [Math.round(x), Math.round(y)];
  return { x: left, y: top, width: Math.round(x + width) - left, height: Math.round(y + height) - top };
}

export function holds({ x, y, width, height }: Rect, pointX: number, pointY: number): boolean {
  return pointX >= x && pointX < x + width && pointY >= y && pointY < y + height;
}

export function encloses(outer: Rect, { x, y, width, height }: Rect): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/** Has no area when there are none. */
export function boundsOf(rects: Rect[]): Rect {
  return rects.reduce(union, rects[0] ?? { x: 0, y: 0, width: 0, height: 0 });
}
