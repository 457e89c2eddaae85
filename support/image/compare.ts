import pixelmatch from 'pixelmatch';
import type { Rect, Size } from './geometry.js';
import { largerSize } from './geometry.js';
import { type Pixels, rowOf, wordsOf } from './png.js';
import { RegionFinder } from './regions.js';

export interface Difference {
  before: Size;
  after: Size;
  /** Pixels that differ, counting those that only one image has. */
  pixels: number;
  /** The largest change of one channel, 0 to 255, where both images have a pixel. */
  largestStep: number;
  regions: Rect[];
}

/** Exact, and aligned at the top left. Steps of `ignoredStep` or less are not counted as differing pixels. */
export function comparePixels(before: Pixels, after: Pixels, ignoredStep = 0): Difference {
  const sharedWidth = Math.min(before.width, after.width);
  const finder = new RegionFinder(largerSize(before, after));
  const [old, now] = [wordsOf(before), wordsOf(after)];
  let pixels = 0;
  let largestStep = 0;
  const addRun = (y: number, fromX: number, toX: number): void => {
    pixels += toX - fromX;
    finder.addRun(y, fromX, toX);
  };
  for (let y = 0; y < Math.max(before.height, after.height); y++) {
    const [a, b] = [rowOf(before, y), rowOf(after, y)];
    if (a.equals(b)) continue;
    const comparable = a.length > 0 && b.length > 0 ? sharedWidth : 0;
    let runStart = 0;
    // Most pixels repeat the one before them.
    let [lastWas, lastIs, step] = [0, 0, 0];
    for (let x = 0; x < comparable; x++) {
      const was = old[y * before.width + x] as number;
      const is = now[y * after.width + x] as number;
      if (was !== lastWas || is !== lastIs) step = was === is ? 0 : stepBetween(was, is);
      lastWas = was;
      lastIs = is;
      if (step > largestStep) largestStep = step;
      if (step > ignoredStep) continue;
      if (runStart < x) addRun(y, runStart, x);
      runStart = x + 1;
    }
    addRun(y, runStart, Math.max(a.length, b.length) / 4);
  }
  return { before: sizeOf(before), after: sizeOf(after), pixels, largestStep, regions: finder.regions() };
}

/** The largest difference between one channel of two pixels. */
export function stepBetween(a: number, b: number): number {
  let step = 0;
  for (let shift = 0; shift < 32; shift += 8)
    step = Math.max(step, Math.abs(((a >>> shift) & 255) - ((b >>> shift) & 255)));
  return step;
}

/** Changed pixels in red over a faded page, on a canvas that holds both images. */
export function drawDiff(before: Pixels, after: Pixels): Pixels {
  const size = largerSize(before, after);
  const data = Buffer.alloc(size.width * size.height * 4);
  pixelmatch(padded(before, size), padded(after, size), data, size.width, size.height, {
    threshold: 0,
    includeAA: true,
  });
  return { ...size, data };
}

export function isOneColour({ data }: Pixels): boolean {
  return data.subarray(4).equals(data.subarray(0, -4));
}

function sizeOf({ width, height }: Size): Size {
  return { width, height };
}

/** Pads with a colour that no screenshot holds, so that added plain white shows as changed. */
function padded(image: Pixels, size: Size): Buffer {
  if (image.width === size.width && image.height === size.height) return image.data;
  const data = Buffer.alloc(size.width * size.height * 4, Buffer.from([255, 0, 255, 128]));
  for (let y = 0; y < image.height; y++) rowOf(image, y).copy(data, y * size.width * 4);
  return data;
}
