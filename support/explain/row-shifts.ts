import { crc32 } from 'node:zlib';
import { CHANGED, DiffPicture, MOVED } from '../image/diff-picture.js';
import type { Rect } from '../image/geometry.js';
import { type Pixels, rowOf, wordsOf } from '../image/png.js';
import { RegionFinder } from '../image/regions.js';
import { longestRising, uniquePairs } from './sequence.js';

export interface RowComparison {
  picture: DiffPicture;
  /** Around the pixels that did not merely move. */
  regions: Rect[];
  /** Each place from which rows lie further down, or up, than before. */
  shifts: { y: number; by: number }[];
}

/** Tells moved rows from changed ones by their pixels alone, as a text diff does with lines. */
export function compareRows(before: Pixels, after: Pixels): RowComparison {
  const picture = new DiffPicture(before, after);
  const finder = new RegionFinder(picture);
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const offsets = rowOffsets(before, after);
  const shifts: RowComparison['shifts'] = [];
  const at = (words: Int32Array, { width }: Pixels, x: number, y: number): number | undefined =>
    x < width && y >= 0 ? words[y * width + x] : undefined;
  for (let y = 0; y < picture.height; y++) {
    if (picture.isSameRow(y)) continue;
    const by = offsets[y] ?? 0;
    const isGone = y >= after.height && (shifts.at(-1)?.by ?? 0) < 0;
    if (by !== 0 && by !== shifts.at(-1)?.by && rowOf(after, y).equals(rowOf(before, y - by))) shifts.push({ y, by });
    for (let x = 0; x < picture.width; x++) {
      const pixel = at(now, after, x, y);
      if (pixel === at(old, before, x, y)) continue;
      const isMoved = isGone || (pixel !== undefined && pixel === at(old, before, x, y - by));
      picture.marks[y * picture.width + x] = isMoved ? MOVED : CHANGED;
      if (!isMoved) finder.addRun(y, x, x + 1);
    }
  }
  return { picture, regions: finder.regions(), shifts };
}

/** For each row of the new image, how far below its place in the old one it lies. */
function rowOffsets(before: Pixels, after: Pixels): number[] {
  const rowsOf = (image: Pixels): { y: number; hash: number }[] =>
    Array.from({ length: image.height }, (_, y) => ({ y, hash: crc32(rowOf(image, y)) }));
  const [earlier, later] = [rowsOf(before), rowsOf(after)];
  const anchors = longestRising(
    uniquePairs(earlier, later, ({ hash }) => hash),
    ([{ y }]) => y,
  ).reverse();
  let current = 0;
  return later.map(({ y, hash }) => {
    while ((anchors.at(-1)?.[1].y ?? y) < y) anchors.pop();
    const [from, to] = anchors.at(-1) ?? [{ y: before.height }, { y: after.height }];
    const fits = (offset: number): boolean => earlier[y - offset]?.hash === hash;
    if (to.y === y || (!fits(current) && fits(to.y - from.y))) current = to.y - from.y;
    return current;
  });
}
