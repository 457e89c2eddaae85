import type { Point } from '../image/geometry.js';
import { areaOf, inflate, intersection, moved, type Rect } from '../image/geometry.js';
import type { Part, Subject } from '../page/sight/types.js';
import { colourAt, eachPixel, step } from './raster.js';
import type { Scene } from './scene.js';
import { inPage } from './target.js';

const FAINTEST_INK = 4;
const MOST_TILES = 6;
const DENSITY: Record<Part['fill'], number> = { solid: 1, text: 0.3, frame: 0.05 };

export function estimateInk(parts: Part[], within: Rect): number {
  return parts.reduce((sum, { rect, fill }) => sum + areaOf(intersection(rect, within)) * DENSITY[fill], 0);
}

/**
 * Visits each pixel of `region` that the subject would paint with nothing in its way. The subject is drawn
 * alone, and what lies out of view is slid into it, a tile at a time. Gives the tiles that were drawn.
 */
export async function traceInk(
  scene: Scene,
  subject: Subject,
  region: Rect,
  visit: (x: number, y: number, colour: number, strength: number) => void,
): Promise<Rect[]> {
  await scene.rearrange(() => Promise.all(scene.levels.map(({ frame }) => inPage.call(frame, 'isolate'))));
  const traced: Rect[] = [];
  const trace = async (tile: Rect, drawnAt: Rect): Promise<void> => {
    const shown = await scene.capture(subject === 'text' ? 'magenta' : 'plain', drawnAt);
    const other = await scene.capture(subject === 'text' ? 'green' : 'hidden', drawnAt);
    eachPixel(tile, tile, (at, x, y) => {
      const strength = step(shown, other, at);
      if (strength >= FAINTEST_INK) visit(x, y, colourAt(shown, at), strength);
    });
    traced.push(tile);
  };
  const inView = intersection(region, scene.view);
  if (areaOf(inView) > 0) await trace(inView, inView);
  const tiles = tilesAround(region, scene.view).filter((tile) => estimateInk(scene.parts, tile) > 0);
  for (const tile of tiles.slice(0, MOST_TILES)) {
    const by = wayInto(scene.view, tile);
    const [from, to] = [scene.subject.fromPage({ x: 0, y: 0 }), scene.subject.fromPage(by)];
    if (
      !(await scene.rearrange(() => inPage.call(scene.subject.frame, 'shift', { x: to.x - from.x, y: to.y - from.y })))
    )
      break;
    await trace(tile, moved(tile, by.x, by.y));
    await scene.rearrange(() => inPage.call(scene.subject.frame, 'takeBack', 1));
  }
  await scene.takeBack(1);
  return traced;
}

/** An estimate, from the layout, of the ink in `region` that was not traced and is not at the view's very edge. */
export function untracedInk(scene: Scene, parts: Part[], region: Rect, traced: Rect[]): number {
  const edge = intersection(region, inflate(scene.view, 1));
  const beyondEdge = (rect: Rect): number => estimateInk(parts, rect) - estimateInk(parts, intersection(rect, edge));
  return Math.max(0, Math.round(traced.reduce((rest, tile) => rest - beyondEdge(tile), beyondEdge(region))));
}

/** The cells of a grid laid from the view that meet `region`, nearest first. */
export function tilesAround(region: Rect, view: Rect): Rect[] {
  if (areaOf(view) === 0) return [];
  const span = (start: number, size: number, viewStart: number, viewSize: number): number[] => {
    const first = Math.floor((start - viewStart) / viewSize);
    const last = Math.floor((start + size - 1 - viewStart) / viewSize);
    const nearest = Math.min(Math.max(0, first), last);
    const from = Math.max(first, nearest - MOST_TILES);
    return Array.from({ length: Math.min(last, nearest + MOST_TILES) - from + 1 }, (_, index) => from + index);
  };
  return span(region.x, region.width, view.x, view.width)
    .flatMap((column) => span(region.y, region.height, view.y, view.height).map((row) => [column, row] as const))
    .filter(([column, row]) => column !== 0 || row !== 0)
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .map(([column, row]) => intersection(region, moved(view, column * view.width, row * view.height)));
}

function wayInto(view: Rect, tile: Rect): Point {
  const along = (start: number, size: number, viewStart: number, viewSize: number): number =>
    Math.max(viewStart - start, Math.min(0, viewStart + viewSize - start - size));
  return { x: along(tile.x, tile.width, view.x, view.width), y: along(tile.y, tile.height, view.y, view.height) };
}
