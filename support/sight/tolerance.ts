import type { Rect } from '../image/geometry.js';
import { inflate } from '../image/geometry.js';
import { countOf, eachPixel, type Mask } from './raster.js';
import type { Scene } from './scene.js';

export interface Loss {
  /** In the scene's shot: ink that does not show, and every pixel at which ink would. */
  lost: Mask;
  reached: Mask;
  /** Pixels of ink out of view: by one pixel, and by more. */
  atEdge: number;
  beyond: number;
  total: number;
}

export const STRAY_PIXELS = 2;
const MOST_TRIM = 0.125;

/**
 * Design trims an element without hiding it: neighbours share a 1px border, and a rounded box shaves the
 * corners of its content. Only those losses are forgiven, and only while they are a small share.
 */
export function isNegligible(
  { shot, parts, clips }: Pick<Scene, 'shot' | 'parts' | 'clips'>,
  { lost, reached, atEdge, beyond, total }: Loss,
): boolean {
  if (countOf(lost) + atEdge > Math.max(STRAY_PIXELS, total * MOST_TRIM)) return false;
  const rest = lost.slice();
  const bordersSight = (x: number, y: number): boolean => {
    let found = false;
    eachPixel(shot, { x: x - 1, y: y - 1, width: 3, height: 3 }, (at) => {
      found ||= reached[at] === 1;
    });
    return found;
  };
  const boxes = [...parts.filter(({ fill }) => fill !== 'text'), ...clips].map(({ rect }) => rect);
  for (const side of boxes.flatMap(sidesOf)) {
    eachPixel(shot, side, (at, x, y) => {
      if (rest[at] && bordersSight(x, y)) rest[at] = 0;
    });
  }
  for (const corner of clips.flatMap(({ corners }) => corners)) {
    eachPixel(shot, inflate(corner, 1), (at) => {
      rest[at] = 0;
    });
  }
  return countOf(rest) + beyond <= STRAY_PIXELS;
}

function sidesOf({ x, y, width, height }: Rect): Rect[] {
  return [
    ...[y, y + height].map((edge) => ({ x, y: edge - 1, width, height: 2 })),
    ...[x, x + width].map((edge) => ({ x: edge - 1, y, width: 2, height })),
  ];
}
