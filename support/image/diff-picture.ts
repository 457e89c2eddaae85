import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import { writeChunks } from './chunks.js';
import { atOrigin, intersection, type Rect } from './geometry.js';
import { type Pixels, rowOf } from './png.js';
import { release } from './release.js';

const SHADES = 16;
export const MOVED = SHADES;
export const CHANGED = SHADES + 1;

const PALETTE = Buffer.from([
  ...Array.from({ length: SHADES }, (_, shade) => Array(3).fill(255 - (SHADES - 1 - shade) * 4)).flat(),
  ...[110, 170, 255],
  ...[255, 0, 0],
]);
const [BIT_DEPTH, INDEXED] = [8, 3];

/** Changed pixels in red and moved ones in blue, over the faded new image, on a canvas that holds both images. */
export class DiffPicture {
  readonly width: number;
  readonly height: number;
  /** One byte a pixel: `MOVED`, `CHANGED` or 0. */
  readonly marks: Uint8Array;

  constructor(
    private readonly before: Pixels,
    private readonly after: Pixels,
  ) {
    this.width = Math.max(before.width, after.width);
    this.height = Math.max(before.height, after.height);
    this.marks = new Uint8Array(this.width * this.height);
  }

  isSameRow(y: number): boolean {
    return rowOf(this.before, y).equals(rowOf(this.after, y));
  }

  hasMarkIn(rect: Rect): boolean {
    for (const row of this.rowsIn(rect)) if (row.includes(CHANGED) || row.includes(MOVED)) return true;
    return false;
  }

  changedIn(rect: Rect): number {
    let pixels = 0;
    for (const row of this.rowsIn(rect)) for (const mark of row) if (mark === CHANGED) pixels++;
    return pixels;
  }

  private *rowsIn(rect: Rect): Generator<Uint8Array> {
    const { x, y, width, height } = intersection(rect, atOrigin(this));
    for (let row = y; row < y + height; row++)
      yield this.marks.subarray(row * this.width + x, row * this.width + x + width);
  }

  /** With a palette, which leaves a quarter as much to compress. */
  async toPng(): Promise<Buffer> {
    const { width, height, marks, after } = this;
    const rows = Buffer.alloc(height * (width + 1));
    for (let y = 0; y < height; y++) {
      const [source, from, to] = [rowOf(after, y), y * width, y * (width + 1) + 1];
      const drawn = source.length / 4;
      for (let x = 0; x < width; x++) {
        rows[to + x] = marks[from + x] || (x < drawn ? (source[x * 4 + 1] as number) >> 4 : SHADES - 1);
      }
    }
    const data = await promisify(deflate)(rows, { level: 1, chunkSize: 1 << 18 });
    release(rows);
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, BIT_DEPTH, INDEXED, 0, 0, 0]);
    header.writeUInt32BE(width, 0);
    header.writeUInt32BE(height, 4);
    return writeChunks([
      { type: 'IHDR', data: header },
      { type: 'PLTE', data: PALETTE },
      { type: 'IDAT', data },
      { type: 'IEND', data: Buffer.alloc(0) },
    ]);
  }
}
