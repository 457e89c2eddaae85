import { intersection, type Rect } from '../image/geometry.js';
import type { Pixels } from '../image/png.js';
import { holds, inflate, snapped } from '../image/rects.js';
import { eachPixel } from './raster.js';

type Colour = [red: number, green: number, blue: number];

export const FAULT: Colour = [255, 0, 64];
export const SUBJECT: Colour = [0, 102, 255];
export const CULPRIT: Colour = [255, 153, 0];

/** Draws on an image of `frame`. */
export class Marker {
  constructor(
    readonly image: Pixels,
    private readonly frame: Rect,
  ) {}

  paint(at: number, colour: Colour, strength: number): void {
    const { data } = this.image;
    colour.forEach((value, index) => {
      data[at * 4 + index] = value * strength + (data[at * 4 + index] as number) * (1 - strength);
    });
  }

  outline(rect: Rect, colour: Colour): void {
    const outer = intersection(this.frame, snapped(inflate(rect, 2)));
    const inner = inflate(outer, -2);
    eachPixel(this.frame, outer, (at, x, y) => holds(inner, x, y) || this.paint(at, colour, 1));
  }
}
