import type { ElementHandle, Page } from 'playwright-core';
import { screenshot } from '../browser/cdp.js';
import { areaOf, inflate, intersection, type Rect, snapped } from '../image/geometry.js';
import { decodePng, type Pixels } from '../image/png.js';
import type { Exhibit, Look, Proof, Side } from '../page/audit/types.js';
import { NOTICEABLE } from '../sight/evidence.js';
import { measureSight } from '../sight/index.js';
import { countOf, eachPixel, maskOf, step } from '../sight/raster.js';
import { inPage } from './in-page.js';

/** Of 255: a mark that can be read, and one strong enough to spoil another. A watermark is neither. */
const INK = 24;
const STRONG_INK = 56;
/** Ink that keeps less than this share of its strength is lost. */
const FADED = 0.4;
const FEWEST_PIXELS = 6;
/** How far to either side of a container's edge to look for it. */
const EDGE_REACH = 4;
const LARGEST_SIDE = 600;

type Capture = (subject: Look, other: Look) => Promise<Pixels>;
type Test = (view: { exhibit: Exhibit; area: Rect; capture: Capture; page: Page }) => Promise<boolean>;

const TESTS: Record<Proof, Test> = {
  async covered({ area, capture }) {
    const [both, cover] = [await capture('plain', 'plain'), await capture('hidden', 'plain')];
    const [neither, alone] = [await capture('hidden', 'hidden'), await capture('plain', 'hidden')];
    const isLost = (at: number, ink = step(alone, neither, at)): boolean =>
      ink >= INK && step(both, cover, at) < ink * FADED;
    return isEnough(area, isLost);
  },

  async overprinted({ area, capture }) {
    const [neither, lower] = [await capture('hidden', 'hidden'), await capture('plain', 'hidden')];
    const upper = await capture('hidden', 'plain');
    return isEnough(area, (at) => Math.min(step(lower, neither, at), step(upper, neither, at)) >= STRONG_INK);
  },

  async 'crosses-edge'({ exhibit, area, capture }) {
    const without = await capture('hidden', 'plain');
    return showsEdge(without, area, exhibit) && paints(exhibit, area, capture, without);
  },

  async painted({ exhibit, area, capture }) {
    return paints(exhibit, area, capture, await capture('hidden', 'plain'));
  },

  async sliced({ page }) {
    const element = (await inPage.handle(page, 'stagedElement')).asElement() as ElementHandle;
    const { verdict } = await measureSight(element, { bounds: 'page', blame: false }).finally(() => element.dispose());
    return verdict !== 'seen' && verdict !== 'unseen';
  },

  absent: async () => true,
};

/** Whether a reader would see the fault that is on stage. */
export async function isConfirmed(page: Page, exhibit: Exhibit): Promise<boolean> {
  const area = intersection(exhibit.page, snapped(inflate(nearEdge(exhibit.probe, exhibit.side), EDGE_REACH)));
  if (areaOf(area) === 0 && exhibit.proof !== 'absent' && exhibit.proof !== 'sliced') return false;
  const capture: Capture = async (subject, other) => {
    await inPage.call(page, 'show', subject, other);
    return decodePng(await screenshot(page, area, 1));
  };
  try {
    return await TESTS[exhibit.proof]({ exhibit, area, capture, page });
  } finally {
    await inPage.call(page, 'show', 'plain', 'plain');
  }
}

/** As much of the region as is worth looking at, starting from the edge that it crosses. */
export function nearEdge(region: Rect, side?: Side): Rect {
  const [width, height] = [Math.min(region.width, LARGEST_SIDE), Math.min(region.height, LARGEST_SIDE)];
  const x = side === 'left' ? region.x + region.width - width : region.x;
  return { x, y: side === 'top' ? region.y + region.height - height : region.y, width, height };
}

function isEnough(area: Rect, test: (at: number) => boolean): boolean {
  return countOf(maskOf(area, test)) >= FEWEST_PIXELS;
}

/** Text is flooded with a colour first: white letters that have left their dark box for a white page are a fault too. */
async function paints({ isText, probe }: Exhibit, area: Rect, capture: Capture, without: Pixels): Promise<boolean> {
  const shown = await capture(isText ? 'flooded' : 'plain', 'plain');
  const steps: number[] = [];
  eachPixel(area, probe, (at) => steps.push(step(shown, without, at)));
  const reaching = (least: number): number => steps.filter((size) => size >= least).length;
  // A faint colour is noticed as an area, but not as a hairline.
  return reaching(INK) >= FEWEST_PIXELS || reaching(NOTICEABLE) >= Math.max(FEWEST_PIXELS, steps.length / 3);
}

/** Whether the colour changes across the container's edge, along half or more of the part that is crossed. */
function showsEdge(image: Pixels, area: Rect, { region, side }: Exhibit): boolean {
  const { x, y, width, height } = snapped(region);
  const isUpright = side === 'left' || side === 'right';
  const line = isUpright
    ? { x: side === 'left' ? x + width : x, y, width: 1, height }
    : { x, y: side === 'top' ? y + height : y, width, height: 1 };
  let [crossings, changes] = [0, 0];
  eachPixel(area, line, (at, lineX, lineY) => {
    const across = isUpright
      ? { x: lineX - EDGE_REACH, y: lineY, width: 2 * EDGE_REACH, height: 1 }
      : { x: lineX, y: lineY - EDGE_REACH, width: 1, height: 2 * EDGE_REACH };
    let largest = 0;
    eachPixel(area, across, (other) => {
      largest = Math.max(largest, step(image, image, at, other));
    });
    crossings++;
    if (largest >= NOTICEABLE) changes++;
  });
  return changes > 0 && changes >= crossings / 2;
}
