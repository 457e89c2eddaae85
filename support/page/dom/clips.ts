import type { Rect } from '../../image/geometry.js';
import { boxOf, isSvgContent, place, placementOf } from './boxes.js';
import { viewportOrigin } from './rects.js';
import { lendsOverflowToViewport, viewportScroller } from './scrolling.js';
import { paintedLineageOf } from './tree.js';

const FAR = 1e7;
export const EVERYWHERE: Rect = { x: -FAR, y: -FAR, width: 2 * FAR, height: 2 * FAR };

const CONTAINING_PROPERTIES = ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdrop-filter'];

function containsPaint(style: CSSStyleDeclaration): boolean {
  return /paint|strict|content/.test(style.contain) || style.contentVisibility !== 'visible';
}

/** Whether a box with this style is the containing block of a descendant with that `position`. */
export function contains(style: CSSStyleDeclaration, position: string): boolean {
  if (style.display === 'contents') return false;
  if (position !== 'fixed' && (position !== 'absolute' || style.position !== 'static')) return true;
  return (
    CONTAINING_PROPERTIES.some((name) => style.getPropertyValue(name) !== 'none' || style.willChange.includes(name)) ||
    style.contain.includes('layout') ||
    containsPaint(style)
  );
}

/** The ancestors whose overflow and scrolling apply to the element, nearest first. */
export function containersOf(
  element: Element,
  position = getComputedStyle(element).position,
): { containers: Element[]; isFixed: boolean } {
  const containers = paintedLineageOf(element)
    .slice(1)
    .filter((ancestor) => {
      const style = getComputedStyle(ancestor);
      if (!contains(style, position)) return false;
      position = style.position;
      return true;
    });
  return { containers, isFixed: position === 'fixed' };
}

/** The rectangle outside which the element's overflow cuts its content off, if it does. */
export function overflowClipOf(element: Element, style = getComputedStyle(element)): Rect | undefined {
  const [clipsX, clipsY] = [style.overflowX, style.overflowY].map(
    (value) => value !== 'visible' || containsPaint(style),
  );
  if ((!clipsX && !clipsY) || lendsOverflowToViewport(element) || isSvgContent(element)) return undefined;
  if (!(element instanceof HTMLElement)) return boxOf(element);
  if (/^(inline|contents|table-row.*|table-(head|foot)er-group)$/.test(style.display)) return undefined;
  const margin = style.overflow === 'clip' ? Number(/([\d.]+)px/.exec(style.overflowClipMargin)?.[1] ?? 0) : 0;
  const { clientLeft, clientTop, clientWidth, clientHeight } = element;
  return place(placementOf(element), {
    ...EVERYWHERE,
    ...(clipsX && { x: clientLeft - margin, width: clientWidth + 2 * margin }),
    ...(clipsY && { y: clientTop - margin, height: clientHeight + 2 * margin }),
  });
}

export function roundedCornersOf(element: Element, { x, y, width, height }: Rect): Rect[] {
  const style = getComputedStyle(element);
  return ['top-left', 'top-right', 'bottom-left', 'bottom-right'].flatMap((corner) => {
    const value = style.getPropertyValue(`border-${corner}-radius`);
    const side = Math.min(width, height);
    const radius = Math.min(side / 2, Number.parseFloat(value) * (value.includes('%') ? side / 100 : 1));
    if (!(radius > 0)) return [];
    const left = corner.endsWith('left') ? x : x + width - radius;
    return { x: left, y: corner.startsWith('top') ? y : y + height - radius, width: radius, height: radius };
  });
}

export function viewportRect(): Rect {
  const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return { x: offsetLeft, y: offsetTop, width, height };
}

export function documentBounds(): Rect {
  const { scrollWidth, scrollHeight } = viewportScroller();
  const { x, y } = viewportOrigin();
  return { x: -x, y: -y, width: scrollWidth, height: scrollHeight };
}
