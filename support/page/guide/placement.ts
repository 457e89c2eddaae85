import { areaOf, inflate, intersection, overlaps, type Rect, type Size } from '../../image/geometry.js';

const MARGIN = 12;
const GAP = 14;

export interface Placement extends Rect {
  /** False only when no place in the viewport is clear of the holes. */
  isClear: boolean;
}

/** The place nearest to just below the first hole that covers no hole. With no hole, `resting` is its height, 0 to 1. */
export function placeCard(card: Size, holes: Rect[], viewport: Size, resting = 1): Placement {
  const { width, height } = card;
  const [first] = holes;
  const wish = first
    ? { x: first.x + first.width / 2 - width / 2, y: first.y + first.height + GAP }
    : { x: (viewport.width - width) / 2, y: (viewport.height - height) * resting };
  const within = (room: number, places: number[]): number[] => [
    ...new Set([...places, 0, room].map((place) => Math.max(MARGIN, Math.min(room - MARGIN, Math.round(place))))),
  ];
  const xs = within(viewport.width - width, [
    wish.x,
    ...holes.flatMap((h) => [h.x - width - GAP, h.x + h.width + GAP]),
  ]);
  const ys = within(viewport.height - height, [
    wish.y,
    ...holes.flatMap((h) => [h.y - height - GAP, h.y + h.height + GAP]),
  ]);
  const candidates = xs.flatMap((x) =>
    ys.map((y) => {
      const rect = { x, y, width, height };
      const covered = holes.reduce((sum, hole) => sum + areaOf(intersection(rect, inflate(hole, GAP / 2))), 0);
      return { rect, covered, distance: Math.hypot(x - wish.x, y - wish.y) };
    }),
  );
  const best = candidates.reduce((a, b) => ((a.covered - b.covered || a.distance - b.distance) <= 0 ? a : b));
  return { ...best.rect, isClear: holes.every((hole) => !overlaps(best.rect, hole)) };
}
