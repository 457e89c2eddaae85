import type { Point } from '../../image/geometry.js';
import { boundsOf, encloses, inflate, intersection, moved, overlaps, type Rect } from '../../image/geometry.js';
import { boxOf, contentMapOf, linearMapOf, place } from '../dom/boxes.js';
import { containersOf, overflowClipOf, viewportRect } from '../dom/clips.js';
import type { Undo } from '../dom/override.js';
import { undoAll } from '../dom/override.js';
import { jumpTo, rememberScroll, scrollableAxes, viewportScroller } from '../dom/scrolling.js';
import { lineageOf } from '../dom/tree.js';
import { blame } from './causes.js';
import { contentsOf, partsOf } from './parts.js';
import { stackAt } from './suspects.js';
import type { Cause } from './types.js';

/** Where in a scrolling box to put the target: 0 at the start, 1 at the end. `if-needed` centres what is not yet inside. */
export type Alignment = number | 'if-needed';

export interface Scrolled {
  /** What of the target is now inside this document's viewport. */
  rect: Rect;
  /** A box that would have had to scroll, and that a wheel does not move. */
  obstacle?: Cause;
  /** The share of the target that the smallest scrolling box has room for. */
  room: number;
}

interface Scroller {
  element: Element;
  port: Rect;
  axes: { x: boolean; y: boolean };
  overflow: string;
}

function scrollersOf(element: Element, isFrameLocked = false): Scroller[] {
  const { containers, isFixed } = containersOf(element);
  const boxes = containers.flatMap((container) => {
    const port = overflowClipOf(container);
    return port
      ? { element: container, port, axes: scrollableAxes(container), overflow: getComputedStyle(container).overflow }
      : [];
  });
  const root = document.documentElement;
  const { overflow, overflowX, overflowY } = getComputedStyle(
    getComputedStyle(root).overflow === 'visible' ? (document.body ?? root) : root,
  );
  const scrolls = (value: string): boolean => !isFixed && !isFrameLocked && !/hidden|clip/.test(value);
  const axes = { x: scrolls(overflowX), y: scrolls(overflowY) };
  return [...boxes, { element: viewportScroller(), port: viewportRect(), axes, overflow }];
}

export function rememberScrolling(element: Element): Undo {
  return undoAll(scrollersOf(element).map((scroller) => rememberScroll(scroller.element)));
}

/** A scroll lock cancels every wheel event, even one that goes nowhere. */
function takesWheel(scroller: Element): boolean {
  const receiver = scroller === viewportScroller() ? (document.body ?? scroller) : scroller;
  return receiver.dispatchEvent(new WheelEvent('wheel', { bubbles: true, cancelable: true, composed: true }));
}

/** `inFrame` is the target's place in the frame that `element` holds, when it is not the element itself. */
export function scrollTowards(
  element: Element,
  alignment: Alignment,
  isFrameLocked: boolean,
  inFrame?: Rect,
): Scrolled {
  const parts = inFrame ? [] : partsOf(contentsOf(element)).map(({ rect }) => rect);
  let rect = inFrame
    ? place(new DOMMatrix(contentMapOf(element as HTMLElement)), inFrame)
    : parts.length > 0
      ? boundsOf(parts)
      : boxOf(element);
  let obstacle: Cause | undefined;
  let room = 1;
  for (const { element: scroller, port, axes, overflow } of scrollersOf(element, isFrameLocked)) {
    const isInside = encloses(inflate(port, 1), rect);
    const isLocked = (axes.x || axes.y) && !(isInside && alignment === 'if-needed') && !takesWheel(scroller);
    if (!isLocked && !(isInside && alignment === 'if-needed')) {
      const before = boxOf(element);
      const { a, d } = scroller === viewportScroller() ? { a: 1, d: 1 } : linearMapOf(scroller);
      const byX = axes.x ? distance(rect.x - port.x, rect.width, port.width, alignment) / a : 0;
      const byY = axes.y ? distance(rect.y - port.y, rect.height, port.height, alignment) / d : 0;
      jumpTo(scroller, scroller.scrollLeft + byX, scroller.scrollTop + byY);
      rect = moved(rect, boxOf(element).x - before.x, boxOf(element).y - before.y);
      room *=
        (axes.x ? Math.min(1, port.width / rect.width) : 1) * (axes.y ? Math.min(1, port.height / rect.height) : 1) ||
        1;
    }
    if (!encloses(inflate(port, 1), rect) && (isLocked || /hidden|clip/.test(overflow))) {
      obstacle ??= blame(
        'clipped',
        lockerOf(scroller),
        'a wheel does not scroll',
        isLocked ? 'wheel events are cancelled' : `overflow: ${overflow}`,
      );
    }
    if (overlaps(rect, port)) rect = intersection(rect, port);
  }
  return { rect, obstacle, room };
}

function lockerOf(scroller: Element): Element {
  const isBodyLock = scroller === document.documentElement && getComputedStyle(scroller).overflow === 'visible';
  return isBodyLock ? (document.body ?? scroller) : scroller;
}

function distance(offset: number, size: number, space: number, alignment: Alignment): number {
  if (alignment === 'if-needed' && offset >= 0 && offset + size <= space) return 0;
  return offset - Math.max(0, space - size) * (alignment === 'if-needed' ? 0.5 : alignment);
}

/** For each point, what keeps a click there from the element, or `null` when it lands. */
export function interceptions(element: Element, points: Point[]): (Cause | null)[] {
  const labels: Element[] = [...((element as HTMLInputElement).labels ?? [])];
  return points.map((point) => {
    const [hit] = stackAt(point);
    if (hit && lineageOf(hit).some((member) => member === element || labels.includes(member))) return null;
    const lineage = lineageOf(element);
    const inert = lineage.find((member) => member.hasAttribute('inert'));
    if (inert) return blame('unclickable', inert, 'clicks are turned off by', 'inert');
    if (getComputedStyle(element).pointerEvents === 'none') {
      const source = lineage.find(
        (_, index) => getComputedStyle(lineage[index + 1] ?? element).pointerEvents !== 'none',
      );
      return blame(
        'unclickable',
        source ?? document.documentElement,
        'clicks are turned off by',
        'pointer-events: none',
      );
    }
    return blame('unclickable', hit ?? document.documentElement, 'a click would land on');
  });
}
