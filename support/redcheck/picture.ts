import { comparePixels, drawDiff } from '../image/compare.js';
import {
  atOrigin,
  boundsOf,
  inflate,
  intersection,
  largerSize,
  moved,
  type Rect,
  type Size,
} from '../image/geometry.js';
import { decodePng, encodePng, type Pixels } from '../image/png.js';
import type { RunFolder } from '../runs/folder.js';
import type { Picture } from './plan.js';
import type { RuleResult } from './record.js';

const SURROUNDINGS = 80;
const TALLEST = 900;
const GUTTER = 12;
const BACKDROP = Buffer.from([128, 128, 128, 255]);

/** Cuts the part that changed out of both pages, which are in `from`, and stores its pictures in `to`. */
export async function developPicture(
  picture: Picture,
  from: RunFolder,
  to: RunFolder,
): Promise<Pick<RuleResult, 'page' | 'pixels' | 'images'>> {
  const [whole, wholeAfter] = [
    decodePng(await from.readImage(picture.before)),
    decodePng(await from.readImage(picture.after)),
  ];
  const { pixels, regions } = comparePixels(whole, wholeAfter);
  const canvas = atOrigin(largerSize(whole, wholeAfter));
  const changed = intersection(canvas, inflate(boundsOf(regions), SURROUNDINGS));
  const area = { ...changed, height: Math.min(changed.height, TALLEST) };
  const [before, after] = [cutOut(whole, area), cutOut(wholeAfter, area)];
  const store = (image: Pixels): Promise<string> => to.addImage(encodePng(image));
  const images = {
    before: await store(before),
    after: await store(after),
    diff: await store(drawDiff(before, after)),
    pair: await store(sideBySide(before, after)),
  };
  return { page: picture.page, pixels, images };
}

function cutOut(image: Pixels, area: Rect): Pixels {
  return paste(blank(area), image, -area.x, -area.y);
}

function sideBySide(left: Pixels, right: Pixels): Pixels {
  const both = blank({ width: left.width + GUTTER + right.width, height: left.height });
  return paste(paste(both, left, 0, 0), right, left.width + GUTTER, 0);
}

function blank({ width, height }: Size): Pixels {
  return { width, height, data: Buffer.alloc(width * height * 4, BACKDROP) };
}

function paste(target: Pixels, image: Pixels, left: number, top: number): Pixels {
  const { x, y, width, height } = intersection(atOrigin(target), moved(atOrigin(image), left, top));
  for (let row = y; row < y + height && width > 0; row++) {
    const start = ((row - top) * image.width + x - left) * 4;
    image.data.copy(target.data, (row * target.width + x) * 4, start, start + width * 4);
  }
  return target;
}
