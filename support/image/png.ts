import { PNG } from 'pngjs';
import type { Size } from './geometry.js';

/** Four bytes a pixel, RGBA, row by row. */
export interface Pixels extends Size {
  data: Buffer;
}

export function decodePng(png: Buffer): Pixels {
  const { width, height, data } = PNG.sync.read(png);
  return { width, height, data };
}

/** Tuned for speed: pngjs's default tries five filters on every row. */
export function encodePng({ width, height, data }: Pixels): Buffer {
  return PNG.sync.write({ width, height, data } as PNG, { filterType: 0, deflateLevel: 1, deflateStrategy: 0 });
}

/** Reads the header alone. */
export function pngSize(png: Buffer): Size {
  return { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
}

/** Decoded, an image takes four bytes a pixel, and a comparison holds three such images. */
export const MAX_PIXELS = 150_000_000;
