import { areaOf, type Rect } from '../image/geometry.js';
import { still } from './prepare.js';
import type { Shot } from './shot.js';

const MOST_NAMED = 3;

/** Selectors of what the shot's page shows in the largest of these image regions. */
export async function elementsInRegions({ page, area, scale, panes }: Shot, regions: Rect[]): Promise<string[]> {
  const inScrollers: string[] = [];
  const inPage: Rect[] = [];
  for (const { x, y, width, height } of regions.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    const scroller = panes.findLast(({ imageTop }) => imageTop <= y)?.offsets.at(-1);
    if (scroller) inScrollers.push(scroller.selector);
    else inPage.push({ x: area.x + x / scale, y: area.y + y / scale, width: width / scale, height: height / scale });
  }
  const found = await still.call(page, 'elementsAt', inPage.slice(0, 20));
  return [...new Set(found.length > 0 ? found : inScrollers)].slice(0, MOST_NAMED);
}
