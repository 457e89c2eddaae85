import { areaOf, intersection, type Rect, union } from '../../image/geometry.js';
import { documentRect } from '../dom/rects.js';
import { isScrollable, jumpTo, rememberScroll, scrollableAxes, viewportScroller } from '../dom/scrolling.js';
import { uniqueSelector } from '../dom/selector.js';
import { allElements, ancestorsOf } from '../dom/tree.js';
import { isUnhidden } from '../dom/visibility.js';
import { viewportArea } from './framing.js';

/** Stops overlap, so that a sticky header or column hides nothing at every stop. */
export const STEP = 0.75;
/** Scrollers this close move together and share their captures. */
const NEIGHBOUR_GAP = 200;

export interface ScrollOffset {
  selector: string;
  /** How far the box is scrolled from where it is in the page's own image. */
  left: number;
  top: number;
}

export interface ScrollStop {
  /** The part of the document that shows something new. */
  band: Rect;
  offsets: ScrollOffset[];
}

interface Scroller {
  element: Element;
  shown: Rect;
}

/**
 * Scrolls every box inside `area` through all that it hides, and yields at each stop.
 * Each box is back where it was when the generator ends or is closed.
 */
export function* scrollStops(scope: Element, area: Rect): Generator<ScrollStop> {
  const frame = { element: viewportScroller(), shown: area };
  yield* stopsOf(window === top ? outermostScrollers([scope, ...allElements(scope)], area) : [frame], []);
}

/** An iframe's viewport is one more box that scrolls. The page's own is not, as its image shows all of it. */
function axesOf(element: Element): { x: boolean; y: boolean } {
  if (element !== viewportScroller()) return scrollableAxes(element);
  const isLocked = [document.documentElement, document.body].some(
    (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowY),
  );
  return { x: !isLocked && element.scrollWidth > innerWidth, y: !isLocked && element.scrollHeight > innerHeight };
}

function* stopsOf(scrollers: Scroller[], outerOffsets: ScrollOffset[]): Generator<ScrollStop> {
  const within = ({ element, shown }: Scroller): Scroller[] =>
    outermostScrollers(allElements(element), element === viewportScroller() ? viewportArea() : shown);
  for (const group of neighbours(scrollers)) {
    yield* stopsOf(group.flatMap(within), outerOffsets);
    const restores = group.map(({ element }) => rememberScroll(element));
    const tours = group.map((scroller) => ({ ...scroller, steps: tour(scroller.element) }));
    try {
      for (;;) {
        const moved = tours.flatMap((scroller) => {
          const step = scroller.steps.next();
          return step.done ? [] : [{ ...scroller, offset: step.value }];
        });
        if (moved.length === 0) break;
        const offsets = [...outerOffsets, ...moved.map(({ offset }) => offset)];
        yield { band: moved.map(({ shown }) => shown).reduce(union), offsets };
        yield* stopsOf(moved.flatMap(within), offsets);
      }
    } finally {
      for (const restore of restores) restore();
    }
  }
}

function outermostScrollers(elements: Element[], clip: Rect): Scroller[] {
  const scrolling = new Set(elements.filter(isScrollable));
  return [...scrolling]
    .filter(isUnhidden)
    .filter((element) => !ancestorsOf(element).some((ancestor) => scrolling.has(ancestor)))
    .map((element) => ({ element, shown: intersection(documentRect(element), clip) }))
    .filter(({ element, shown }) => areaOf(shown) > 0 && element.clientHeight > 1 && element.clientWidth > 1);
}

function neighbours(scrollers: Scroller[]): Scroller[][] {
  const groups: Scroller[][] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const scroller of scrollers.toSorted((a, b) => a.shown.y - b.shown.y)) {
    if (scroller.shown.y > bottom + NEIGHBOUR_GAP) groups.push([]);
    groups.at(-1)?.push(scroller);
    bottom = Math.max(bottom, scroller.shown.y + scroller.shown.height);
  }
  return groups;
}

/** Visits each position but the starting one, and ends at the start. The range is read anew, as content may load. */
function* tour(element: Element): Generator<ScrollOffset> {
  const { scrollLeft: startLeft, scrollTop: startTop, clientWidth, clientHeight } = element;
  const axes = axesOf(element);
  const selector = uniqueSelector(element);
  // Right-to-left and reversed boxes scroll through negative positions.
  jumpTo(element, axes.x ? -element.scrollWidth : startLeft, axes.y ? -element.scrollHeight : startTop);
  const { scrollLeft: firstLeft, scrollTop: firstTop } = element;
  for (const top of positions(firstTop, clientHeight, () => (axes.y ? element.scrollHeight : 0))) {
    for (const left of positions(firstLeft, clientWidth, () => (axes.x ? element.scrollWidth : 0))) {
      jumpTo(element, left, top);
      const offset = { selector, left: element.scrollLeft - startLeft, top: element.scrollTop - startTop };
      if (offset.left !== 0 || offset.top !== 0) yield offset;
    }
  }
  jumpTo(element, startLeft, startTop);
}

function* positions(first: number, shownLength: number, contentLength: () => number): Generator<number> {
  for (let travelled = 0; ; travelled += Math.ceil(shownLength * STEP)) {
    yield first + travelled;
    if (travelled + shownLength >= contentLength()) return;
  }
}
