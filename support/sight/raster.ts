import type { Point } from '../image/geometry.js';
import { areaOf, intersection, type Rect, snapped } from '../image/geometry.js';
import type { Pixels } from '../image/png.js';

/** A flag for each pixel of a rectangle, row by row. */
export type Mask = Uint8Array;

/** The largest step, over the channels, between pixel `at` of one image and pixel `otherAt` of another. */
export function step({ data: a }: Pixels, { data: b }: Pixels, at: number, otherAt = at): number {
  const [i, j] = [at * 4, otherAt * 4];
  return Math.max(
    Math.abs((a[i] as number) - (b[j] as number)),
    Math.abs((a[i + 1] as number) - (b[j + 1] as number)),
    Math.abs((a[i + 2] as number) - (b[j + 2] as number)),
  );
}

export function channel({ data }: Pixels, at: number, index: number): number {
  return data[at * 4 + index] as number;
}

export function colourAt({ data }: Pixels, at: number): number {
  return data.readUIntBE(at * 4, 3);
}

export function maskOf(area: Rect, test: (at: number) => boolean): Mask {
  const mask = new Uint8Array(areaOf(area));
  for (let at = 0; at < mask.length; at++) if (test(at)) mask[at] = 1;
  return mask;
}

export function countOf(mask: Mask): number {
  let total = 0;
  for (let at = 0; at < mask.length; at++) total += mask[at] as number;
  return total;
}

export function indexIn(area: Rect, x: number, y: number): number {
  return (y - area.y) * area.width + x - area.x;
}

/** Visits the pixels of `area` that lie in `rect`. */
export function eachPixel(area: Rect, rect: Rect, visit: (at: number, x: number, y: number) => void): void {
  const { x: left, y: top, width, height } = intersection(area, snapped(rect));
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) visit(indexIn(area, x, y), x, y);
  }
}

/** The centres of up to `amount` flagged pixels, evenly spread. */
export function samplesOf(area: Rect, mask: Mask, amount: number): Point[] {
  const stride = Math.max(1, countOf(mask) / amount);
  const points: Point[] = [];
  let passed = 0;
  eachPixel(area, area, (at, x, y) => {
    // The golden ratio keeps the samples of a rectangle from falling in one column.
    if (mask[at] && passed++ >= Math.floor((points.length + (((points.length + 1) * 0.618) % 1)) * stride))
      points.push({ x: x + 0.5, y: y + 0.5 });
  });
  return points;
}
