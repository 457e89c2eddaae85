import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { imageDataOf, readChunks } from './chunks.js';
import type { Size } from './geometry.js';
import { release } from './release.js';
import { unfilter } from './unfilter.js';

/** Four bytes a pixel, RGBA, row by row. */
export interface Pixels extends Size {
  data: Buffer;
}

/** Bit depth, colour type, compression, filtering and interlacing, as in a screenshot's header. */
const CHANNELS: Record<string, 3 | 4> = { '0802000000': 3, '0806000000': 4 };

/** Screenshots are decoded here, several times faster than by pngjs, which takes every other kind of PNG. */
export function decodePng(png: Buffer): Pixels {
  const chunks = readChunks(png);
  const channels = CHANNELS[png.toString('hex', 24, 29)];
  const { width, height } = pngSize(png);
  if (!channels || chunks.some(({ type }) => type === 'tRNS')) return { width, height, data: PNG.sync.read(png).data };
  const length = Math.max(height * (width * channels + 1), 64);
  const rows = inflateSync(imageDataOf(chunks), { chunkSize: length + 1, maxOutputLength: length });
  const data = Buffer.from(unfilter(rows, width, height, channels).buffer);
  release(rows);
  return { width, height, data };
}

/** One number a pixel, in the same memory. */
export function wordsOf({ data }: Pixels): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

/** Empty outside the image. */
export function rowOf({ data, width }: Pixels, y: number): Buffer {
  return y < 0 ? data.subarray(0, 0) : data.subarray(y * width * 4, (y + 1) * width * 4);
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
