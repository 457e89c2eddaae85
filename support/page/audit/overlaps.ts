import { areaOf, intersection, type Rect } from '../../image/geometry.js';
import type { Box } from './layout.js';
import type { Piece } from './pieces.js';
import { SLACK } from './suspect.js';

const BAND = 64;

export function depthOf({ width, height }: Rect): number {
  return Math.min(width, height);
}

/** The pairs whose bounds meet, with text first. Two decorations make no pair. Each comes once. */
export function* neighbours(pieces: Piece[]): Generator<[Piece, Piece]> {
  const isVictim = ({ kind }: Piece): boolean => kind !== 'panel' && kind !== 'icon';
  const bands = new Map<number, Piece[]>();
  for (const piece of pieces.filter(({ bounds }) => areaOf(bounds) > 0)) {
    const { y, height } = piece.bounds;
    for (let band = Math.floor(y / BAND); band * BAND < y + height; band++) {
      const earlier = bands.get(band) ?? [];
      bands.set(band, earlier);
      for (const rival of earlier) {
        if (!isVictim(piece) && !isVictim(rival)) continue;
        const common = intersection(piece.bounds, rival.bounds);
        if (depthOf(common) <= SLACK || Math.floor(common.y / BAND) !== band) continue;
        yield piece.kind === 'text' || !isVictim(rival) ? [piece, rival] : [rival, piece];
      }
      earlier.push(piece);
    }
  }
}

function scrollerOf({ box, kind }: Piece): Box | undefined {
  return kind === 'text' ? box.scroller : box.anchor?.scroller;
}

/** What a scrolling box has out of sight can meet only what scrolls with it. */
function shownBeside(piece: Piece, rival: Piece, rects: Rect[]): Rect[] {
  const shared = new Set<Box>();
  for (let box = scrollerOf(rival); box; box = box.anchor?.scroller) shared.add(box);
  let view = piece.bounds;
  for (let box = scrollerOf(piece); box && !shared.has(box); box = box.anchor?.scroller) {
    view = intersection(view, box.rect);
  }
  return rects.map((rect) => intersection(rect, view)).filter((rect) => areaOf(rect) > 0);
}

/** Where the two overlap most deeply, line by line. */
export function deepestOverlap(a: Piece, b: Piece): Rect | undefined {
  const deepest = (ofA: Rect[], ofB: Rect[]): Rect | undefined => {
    const rivals = shownBeside(b, a, ofB);
    let found: Rect | undefined;
    for (const rect of shownBeside(a, b, ofA)) {
      for (const rival of rivals) {
        const common = intersection(rect, rival);
        if (depthOf(common) > (found ? depthOf(found) : SLACK)) found = common;
      }
    }
    return found;
  };
  return deepest(a.rects, b.rects) && deepest(a.ink, b.ink);
}
