import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { imageDataOf, readChunks, writeChunks } from './chunks.js';
import { pngSize } from './png.js';
import { release } from './release.js';

const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];
const RGBA = 6;

/** A hatched strip of this many rows. */
export interface Divider {
  rows: number;
}

/** What lies above each strip of scrolled content in a shot. */
export const DIVIDER: Divider = { rows: 8 };

/**
 * Joins 8-bit RGB or RGBA PNGs of one width from top to bottom. The rows stay filtered as they are,
 * which is several times cheaper than decoding them.
 */
export async function stackPngs(first: Buffer, rest: (Buffer | Divider)[]): Promise<Buffer> {
  if (rest.length === 0) return first;
  const header = Buffer.from(first.subarray(16, 29));
  const { width } = pngSize(first);
  const channels = header[9] === RGBA ? 4 : 3;
  const rowsOf = async (part: Buffer | Divider): Promise<Buffer> => {
    if (!Buffer.isBuffer(part)) return hatchedRows(width, part.rows, channels);
    if (pngSize(part).width !== width || !part.subarray(24, 29).equals(header.subarray(8))) {
      throw new Error('The parts of one shot differ in width or pixel format.');
    }
    const chunkSize = Math.max(pngSize(part).height * (width * channels + 1), 1024);
    const rows = await promisify(zlib.inflate)(imageDataOf(readChunks(part)), { chunkSize });
    detachFirstRow(rows, width * channels, channels);
    return rows;
  };
  const parts = await Promise.all([first, ...rest].map(rowsOf));
  const rows = Buffer.concat(parts);
  release(...parts);
  header.writeUInt32BE(rows.length / (width * channels + 1), 4);
  const data = await promisify(zlib.deflate)(rows, { level: 1, chunkSize: 1 << 20 });
  release(rows);
  return writeChunks([
    { type: 'IHDR', data: header },
    { type: 'IDAT', data },
    { type: 'IEND', data: Buffer.alloc(0) },
  ]);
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
