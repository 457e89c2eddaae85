export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

/** Has no area when the two do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function union(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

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

export function largerSize(a: Size, b: Size): Size {
  return { width: Math.max(a.width, b.width), height: Math.max(a.height, b.height) };
}

export function atOrigin({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return areaOf(intersection(a, b)) > 0;
}

export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];
