import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { imageDataOf, readChunks, writeChunks } from './chunks.js';
import { pngSize } from './png.js';

const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];
const RGBA = 6;

/** A hatched strip of this many rows. */
export interface Divider {
  rows: number;
}

/** What lies above each strip of scrolled content in a shot. */
export const DIVIDER: Divider = { rows: 8 };

type Part = Buffer | Divider;

/**
 * Joins 8-bit RGB or RGBA PNGs of one width from top to bottom, while the later ones are still being drawn.
 * The rows stay filtered as they are, which is several times cheaper than decoding them.
 */
export class Stack {
  height = 0;
  private first: Buffer | undefined;
  private joining: { parts: PassThrough; data: Promise<Buffer> } | undefined;

  /** The first part must be a PNG. */
  add(part: Part): void {
    this.height += Buffer.isBuffer(part) ? pngSize(part).height : part.rows;
    if (!this.first) this.first = part as Buffer;
    else {
      this.joining ??= startJoining(this.first);
      this.joining.parts.write(part);
    }
  }

  async toPng(): Promise<Buffer> {
    const first = this.first as Buffer;
    if (!this.joining) return first;
    this.joining.parts.end();
    const header = Buffer.from(first.subarray(16, 29));
    header.writeUInt32BE(this.height, 4);
    return writeChunks([
      { type: 'IHDR', data: header },
      { type: 'IDAT', data: await this.joining.data },
      { type: 'IEND', data: Buffer.alloc(0) },
    ]);
  }
}

function startJoining(first: Buffer): { parts: PassThrough; data: Promise<Buffer> } {
  const parts = new PassThrough({ objectMode: true });
  parts.write(first);
  const rows = parts.map((part: Part) => rowsOf(part, first));
  const data = pipeline(rows, zlib.createDeflate({ level: 1, chunkSize: 1 << 20 }), buffer);
  // A shot that fails on the way never asks for it.
  data.catch(() => {});
  return { parts, data };
}

async function rowsOf(part: Part, first: Buffer): Promise<Buffer> {
  const { width } = pngSize(first);
  const channels = first[25] === RGBA ? 4 : 3;
  if (!Buffer.isBuffer(part)) return hatchedRows(width, part.rows, channels);
  if (pngSize(part).width !== width || !part.subarray(24, 29).equals(first.subarray(24, 29))) {
    throw new Error('The parts of one shot differ in width or pixel format.');
  }
  const chunkSize = Math.max(pngSize(part).height * (width * channels + 1), 1024);
  const rows = await promisify(zlib.inflate)(imageDataOf(readChunks(part)), { chunkSize });
  detachFirstRow(rows, width * channels, channels);
  return rows;
}

/** A first row is filtered against a row of zeros. Rewrites it so that it ignores the row that will be above it. */
function detachFirstRow(rows: Buffer, rowBytes: number, channels: number): void {
  if (rows[0] === UP) rows[0] = NONE;
  if (rows[0] === PAETH) rows[0] = SUB;
  if (rows[0] !== AVERAGE) return;
  rows[0] = NONE;
  for (let at = 1 + channels; at <= rowBytes; at++) rows[at] = (rows[at] ?? 0) + ((rows[at - channels] ?? 0) >> 1);
}

function hatchedRows(width: number, height: number, channels: number): Buffer {
  const rows = Buffer.alloc(height * (width * channels + 1), 0xff);
  for (let y = 0, at = 0; y < height; y++) {
    rows[at++] = NONE;
    for (let x = 0; x < width; x++, at += channels) rows.fill((x + y) % 8 < 4 ? 0x80 : 0xd0, at, at + 3);
  }
  return rows;
}
