const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];
const OPAQUE = 0xff000000;

/** Turns the inflated rows of an 8-bit RGB or RGBA PNG into pixels, one little-endian word each. */
export function unfilter(rows: Buffer, width: number, height: number, channels: 3 | 4): Int32Array {
  const stride = width * channels + 1;
  if (rows.length !== stride * height) throw new Error('its pixel data has the wrong length');
  const pixels = new Int32Array(width * height);
  const view = new DataView(rows.buffer, rows.byteOffset, rows.length);
  const zeros = Buffer.alloc(stride - 1);
  const blank = new Int32Array(width);
  for (let y = 0; y < height; y++) {
    const [filter = NONE, start] = [rows[y * stride], y * stride + 1];
    if (filter > PAETH) throw new Error('it has an unknown row filter');
    const above = y > 0 ? pixels.subarray((y - 1) * width, y * width) : blank;
    const row = pixels.subarray(y * width, (y + 1) * width);
    if (y > 0 && filter === UP) {
      row.set(above);
      if (zeros.compare(rows, start, start + stride - 1) !== 0) addRow(view, start, channels, row);
    } else unfilterRow(view, start, filter, channels, above, row);
  }
  return pixels;
}

/** Nearly every row of a screenshot is a difference from the one above, and most of that is zero. */
function addRow(view: DataView, start: number, channels: number, row: Int32Array): void {
  for (let x = 0, at = start; x < row.length; x++, at += channels) {
    const isBlank =
      channels === 3 &&
      x + 4 <= row.length &&
      !(view.getInt32(at, true) | view.getInt32(at + 4, true) | view.getInt32(at + 8, true));
    if (isBlank) {
      x += 3;
      at += 9;
    } else row[x] = sum(row[x] as number, deltaAt(view, at, channels));
  }
}

/** A three-byte pixel is read as the word that ends with it, which is always inside the buffer. */
function deltaAt(view: DataView, at: number, channels: number): number {
  return channels === 3 ? view.getInt32(at - 1, true) >>> 8 : view.getInt32(at, true);
}

/** Adds the four bytes at once, with no carry between them. */
function sum(a: number, b: number): number {
  return ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);
}

function unfilterRow(
  view: DataView,
  start: number,
  filter: number,
  channels: number,
  above: Int32Array,
  row: Int32Array,
): void {
  const alpha = channels === 3 ? OPAQUE : 0;
  let left = 0;
  let upperLeft = 0;
  for (let x = 0; x < row.length; x++) {
    const up = above[x] as number;
    let guess = 0;
    if (filter === UP) guess = up;
    else if (filter === SUB) guess = left;
    else if (filter === AVERAGE) guess = (left & up) + (((left ^ up) >>> 1) & 0x7f7f7f7f);
    else if (filter === PAETH) guess = up === upperLeft ? left : left === upperLeft ? up : paeth(left, up, upperLeft);
    left = sum(guess, deltaAt(view, start + x * channels, channels)) | alpha;
    row[x] = left;
    upperLeft = up;
  }
}

function paeth(left: number, up: number, upperLeft: number): number {
  let word = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const a = (left >>> shift) & 255;
    const b = (up >>> shift) & 255;
    const c = (upperLeft >>> shift) & 255;
    const [toA, toB, toC] = [Math.abs(b - c), Math.abs(a - c), Math.abs(a + b - 2 * c)];
    word |= (toA <= toB && toA <= toC ? a : toB <= toC ? b : c) << shift;
  }
  return word;
}
