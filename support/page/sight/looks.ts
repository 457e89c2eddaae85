import {
  bodiesOf,
  boxOf,
  childrenOf,
  hasNoBox,
  isSvgContent,
  linearMapOf,
  ownTextOf,
  pseudosOf,
  REPLACED,
  subtreeOf,
  TOP_LAYER,
} from './boxes.js';
import type { Declarations, Restyling } from './restyle.js';
import type { Look } from './types.js';

export const CLEAR = 'rgba(0, 0, 0, 0)';
export const FLOODS = { magenta: 'rgb(255, 0, 255)', green: 'rgb(0, 255, 0)', tinted: 'rgba(255, 0, 255, 0.5)' };

/** Unlike `visibility`, opacity keeps the focus and the hover, and no child can opt out of it. */
export const INVISIBLE = { opacity: '0' };

/** These change size when a border colour takes their native look away. */
const FRAGILE_CONTROLS = 'select, progress, meter';

/** `reach` is how far from its box the element's content may lie. */
export function elementLook(element: Element, look: Look, reach: number): Restyling[] {
  if (look === 'hidden') return hiding(element);
  return look === 'plain' || look === 'bold' ? [] : flooding(element, FLOODS[look], reach);
}

export function hiding(element: Element): Restyling[] {
  if (hasNoBox(element)) return [...withoutOwnContent(element, CLEAR), ...childrenOf(element).flatMap(hiding)];
  const escapees = [...element.querySelectorAll(TOP_LAYER)];
  return [element, ...escapees].map((body) => ({ element: body, style: INVISIBLE }));
}

function withoutOwnContent(element: Element, textColour: string): Restyling[] {
  const pseudos = pseudosOf(element).map((pseudo) => ({ element, pseudo, style: INVISIBLE }));
  if (ownTextOf(element).length === 0 && !element.matches('input, textarea, select')) return pseudos;
  const { color, webkitTextFillColor } = getComputedStyle(element);
  // `color` needs no inline style, but children would inherit it and start their transitions.
  const isSimple = childrenOf(element).length === 0 && color === webkitTextFillColor;
  return [...pseudos, { element, style: { [isSimple ? 'color' : '-webkit-text-fill-color']: textColour } }];
}

/** Shadows paint with the element's background, take no room and make no stacking context. */
function flooding(element: Element, colour: string, reach: number): Restyling[] {
  if (isSvgContent(element))
    return subtreeOf(element).map((shape) => ({ element: shape, style: svgPaint(shape, colour) }));
  if (hasNoBox(element)) {
    return [
      ...withoutOwnContent(element, colour),
      ...childrenOf(element).flatMap((child) => flooding(child, colour, reach)),
    ];
  }
  const { a, b, c, d } = linearMapOf(element);
  const { width, height } = boxOf(element);
  const spread = Math.ceil((reach + width + height) / Math.max(0.05, Math.min(Math.hypot(a, b), Math.hypot(c, d))));
  const style = {
    'box-shadow': `0 0 0 ${spread}px ${colour}, inset 0 0 0 ${spread}px ${colour}`,
    'outline-style': 'none',
    ...(!element.matches(FRAGILE_CONTROLS) && { 'border-color': colour }),
    ...(element.matches(REPLACED) && { 'object-position': '-100000px 0px' }),
  };
  return [{ element, style }, ...withoutOwnContent(element, CLEAR), ...childrenOf(element).flatMap(hiding)];
}

export function svgPaint(element: Element, colour: string): Declarations {
  const style = getComputedStyle(element);
  const painted = ['fill', 'stroke'].filter((name) => style.getPropertyValue(name) !== 'none');
  return Object.fromEntries(painted.map((name) => [name, colour]));
}

export function isOneBox(element: Element): boolean {
  return !isSvgContent(element) && bodiesOf(element)[0] === element && element.getClientRects().length === 1;
}
