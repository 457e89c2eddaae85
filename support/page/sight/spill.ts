import type { Rect } from '../../image/geometry.js';
import { encloses, inflate } from '../../image/geometry.js';
import { boxOf, hasNoBox, plainRect, pseudosOf } from '../dom/boxes.js';
import type { Declarations, Restyling } from '../dom/restyle.js';
import { childrenOf } from '../dom/tree.js';
import { blame } from './causes.js';
import { contentsOf, partsOf } from './parts.js';
import type { Cause } from './types.js';

/** Takes away shadows and focus rings, which are meant to lie outside a box. */
export function withoutHalos(root: Element): Restyling[] {
  return contentsOf(root)
    .flatMap(({ element }) =>
      [undefined, ...pseudosOf(element)].map((pseudo) => ({
        element,
        pseudo,
        style: halosOff(getComputedStyle(element, pseudo)),
      })),
    )
    .filter(({ style }) => Object.keys(style).length > 0);
}

function halosOff(style: CSSStyleDeclaration): Declarations {
  const halos = ['box-shadow', 'text-shadow', 'outline-style'].filter(
    (name) => style.getPropertyValue(name) !== 'none',
  );
  return {
    ...Object.fromEntries(halos.map((name) => [name, 'none'])),
    ...(style.filter.includes('drop-shadow') && { filter: 'opacity(1)' }),
  };
}

export function boxesOf(element: Element): Rect[] {
  return hasNoBox(element) ? childrenOf(element).flatMap(boxesOf) : [...element.getClientRects()].map(plainRect);
}

/** The outermost piece of content that lies outside `boxes` and within `spill`. */
export function spillerOf(root: Element, boxes: Rect[], spill: Rect): Cause {
  const meets = ({ x, y, width, height }: Rect): boolean =>
    x < spill.x + spill.width && spill.x < x + width && y < spill.y + spill.height && spill.y < y + height;
  const spiller = contentsOf(root).find((content) =>
    partsOf([content]).some(({ rect }) => meets(rect) && !boxes.some((box) => encloses(inflate(box, 1), rect))),
  );
  const element = spiller?.element ?? root;
  const isText = boxes.some((box) => encloses(inflate(box, 1), boxOf(element)));
  return blame('spill', element, isText ? 'the content of' : 'the box of');
}
