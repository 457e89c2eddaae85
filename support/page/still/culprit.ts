import { areaOf, intersection, type Rect } from '../../image/geometry.js';
import { documentRect } from '../dom/rects.js';
import { uniqueSelector } from '../dom/selector.js';
import { allElements } from '../dom/tree.js';
import { isUnhidden } from '../dom/visibility.js';

/** For each region of the document, the smallest shown element that covers most of it. */
export function elementsAt(regions: Rect[]): string[] {
  const boxes = allElements()
    .filter(isUnhidden)
    .map((element) => ({ element, box: documentRect(element) }))
    .reverse()
    .sort((a, b) => areaOf(a.box) - areaOf(b.box));
  return regions.flatMap((region) => {
    const found = boxes.find(({ box }) => areaOf(intersection(box, region)) > areaOf(region) / 2);
    return found ? [uniqueSelector(found.element.closest('svg') ?? found.element)] : [];
  });
}
