import type { Matrix, Rect } from '../../image/geometry.js';
import { childrenOf, paintedLineageOf } from './tree.js';

export const REPLACED = 'img, canvas, video, iframe, frame, embed, object';

export function plainRect({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}

export function boxOf(element: Element): Rect {
  return plainRect(element.getBoundingClientRect());
}

export function hasNoBox(element: Element): boolean {
  return getComputedStyle(element).display === 'contents';
}

/** The element itself or, under `display: contents`, the boxes that stand in for it. */
export function bodiesOf(element: Element): Element[] {
  return hasNoBox(element) ? childrenOf(element).flatMap(bodiesOf) : [element];
}

export function pseudosOf(element: Element): string[] {
  return ['::before', '::after'].filter((pseudo) => {
    const { content, display } = getComputedStyle(element, pseudo);
    return !['none', 'normal', ''].includes(content) && display !== 'none';
  });
}

export function isSvgContent(element: Element): element is SVGElement {
  return element instanceof SVGElement && element.ownerSVGElement !== null;
}

/** How the element's own pixels are scaled and turned on their way to the viewport. */
export function linearMapOf(element: Element): DOMMatrix {
  let map = new DOMMatrix().scale(element.currentCSSZoom);
  for (const member of paintedLineageOf(element)) {
    const { transform, rotate, scale } = getComputedStyle(member);
    const steps = [
      /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : '',
      scale === 'none' ? '' : `scale(${scale.split(' ').slice(0, 2).join()})`,
      transform === 'none' ? '' : transform,
    ];
    const { a, b, c, d } = new DOMMatrix(steps.join(' ').trim());
    map = new DOMMatrix([a, b, c, d, 0, 0]).multiply(map);
  }
  return map;
}

/** From the element's own border box to the viewport. */
export function placementOf(element: HTMLElement): DOMMatrix {
  const { a, b, c, d } = linearMapOf(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  const [halfWidth, halfHeight] = [element.offsetWidth / 2, element.offsetHeight / 2];
  const e = x + width / 2 - a * halfWidth - c * halfHeight;
  return new DOMMatrix([a, b, c, d, e, y + height / 2 - b * halfWidth - d * halfHeight]);
}

export function place(map: DOMMatrix, { x, y, width, height }: Rect): Rect {
  const { p1, p2, p3, p4 } = DOMQuad.fromRect({ x, y, width, height });
  return plainRect(new DOMQuad(...[p1, p2, p3, p4].map((corner) => map.transformPoint(corner))).getBounds());
}

/** The alpha of a computed colour. */
export function alphaOf(colour: string): number {
  return Number(/^rgba\(.*, ([\d.e-]+)\)$|\/ ([\d.e-]+)\)$/.exec(colour)?.slice(1).join('') ?? 1);
}

/** From the viewport of the document that the frame holds to this one. */
export function contentMapOf(frame: HTMLElement): Matrix {
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const { a, b, c, d, e, f } = placementOf(frame).translate(
    frame.clientLeft + Number.parseFloat(paddingLeft),
    frame.clientTop + Number.parseFloat(paddingTop),
  );
  return [a, b, c, d, e, f];
}
