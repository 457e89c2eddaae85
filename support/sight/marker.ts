import { holds, inflate, intersection, type Rect, snapped } from '../image/geometry.js';
import type { Pixels } from '../image/png.js';
import type { Rgb } from './contrast.js';
import { eachPixel } from './raster.js';

export const FAULT: Rgb = [255, 0, 64];
export const SUBJECT: Rgb = [0, 102, 255];
export const CULPRIT: Rgb = [255, 153, 0];

/** Draws on an image of `frame`. */
export class Marker {
  constructor(
    readonly image: Pixels,
    private readonly frame: Rect,
  ) {}

  paint(at: number, colour: Rgb, strength: number): void {
    const { data } = this.image;
    colour.forEach((value, index) => {
      data[at * 4 + index] = value * strength + (data[at * 4 + index] as number) * (1 - strength);
    });
  }

  outline(rect: Rect, colour: Rgb): void {
    const outer = intersection(this.frame, snapped(inflate(rect, 2)));
    const inner = inflate(outer, -2);
    eachPixel(this.frame, outer, (at, x, y) => holds(inner, x, y) || this.paint(at, colour, 1));
  }
}
