import { boxOf, hasNoBox, isSvgContent, linearMapOf, pseudosOf, REPLACED } from '../dom/boxes.js';
import type { Declarations, Restyling } from '../dom/restyle.js';
import { childrenOf, lineageOf, ownTextOf, subtreeOf, TOP_LAYER } from '../dom/tree.js';
import { fillOf } from './parts.js';
import type { Look } from './types.js';

export const CLEAR = 'rgba(0, 0, 0, 0)';
export const FLOODS = { magenta: 'rgb(255, 0, 255)', green: 'rgb(0, 255, 0)', tinted: 'rgba(255, 0, 255, 0.5)' };
export const NO_BACKGROUND = { 'background-image': 'none', 'background-color': CLEAR };

/** Unlike `visibility`, opacity keeps the focus and the hover, and no child can opt out of it. */
export const INVISIBLE = { opacity: '0' };

/** No inline style reaches a pseudo-element, so it has a second way to vanish if the first is `!important`. */
export const INVISIBLE_PSEUDO = { ...INVISIBLE, filter: 'opacity(0)' };

const WIDGETS = 'iframe, frame, embed, object, video, audio, select, input, progress, meter, image, foreignObject, use';
/** These change size when a border colour takes their native look away. */
const FRAGILE_CONTROLS = 'select, progress, meter';

/**
 * `reach` is how far from its box the flood spreads. Without it the flood keeps to what the element paints.
 * Shadows make the flood: they paint with the background, take no room and make no stacking context.
 */
export function elementLook(element: Element, look: Look, reach?: number): Restyling[] {
  if (look === 'hidden')
    return [
      ...hiding(element),
      ...stencilsOf([element]).map((stencil) => ({ element: stencil, style: NO_BACKGROUND })),
    ];
  if (look === 'tinted') return tinting(element, reach ?? 0);
  return look === 'magenta' || look === 'green' ? flooding(element, FLOODS[look], reach) : [];
}

/** The browser draws these over any flood. */
export function isWidget(element: Element): boolean {
  const isBrokenImage = element instanceof HTMLImageElement && element.naturalWidth === 0;
  return isBrokenImage || element.matches(WIDGETS);
}

/** The elements whose backgrounds show through the letters of these. */
export function stencilsOf(elements: Element[]): Element[] {
  return [...new Set(elements.flatMap(lineageOf))].filter((member) =>
    getComputedStyle(member).backgroundClip.includes('text'),
  );
}

export function hiding(element: Element): Restyling[] {
  if (hasNoBox(element)) return withoutContent(element);
  return [element, ...element.querySelectorAll(TOP_LAYER)].map((body) => ({ element: body, style: INVISIBLE }));
}

function withoutContent(element: Element): Restyling[] {
  const pseudos = pseudosOf(element).map((pseudo) => ({ element, pseudo, style: INVISIBLE }));
  return [...pseudos, ...lettering(element, CLEAR), ...childrenOf(element).flatMap(hiding)];
}

function lettering(element: Element, colour: string): Restyling[] {
  if (ownTextOf(element).length === 0 && !element.matches('input, textarea, select')) return [];
  const { color, webkitTextFillColor } = getComputedStyle(element);
  // `color` needs no inline style, but children would inherit it and start their transitions.
  const isSimple = childrenOf(element).length === 0 && color === webkitTextFillColor;
  return [{ element, style: { [isSimple ? 'color' : '-webkit-text-fill-color']: colour } }];
}

function tinting(element: Element, reach: number): Restyling[] {
  return [{ element, style: boxFlood(element, FLOODS.tinted, reach) }, ...withoutContent(element)];
}

/** Each part is flooded where it lies in the paint order: a menu may be over what covers its parent. */
function flooding(element: Element, colour: string, reach?: number): Restyling[] {
  if (isSvgContent(element))
    return subtreeOf(element).map((shape) => ({ element: shape, style: svgPaint(shape, colour) }));
  const style = getComputedStyle(element);
  if (style.display === 'none') return [];
  const isFilled = reach !== undefined || fillOf(style) === 'solid' || element.matches(`${REPLACED}, button, textarea`);
  const pseudos = pseudosOf(element).map((pseudo) => {
    const isSolid = fillOf(getComputedStyle(element, pseudo)) === 'solid';
    return {
      element,
      pseudo,
      style: { color: colour, ...(isSolid && { 'box-shadow': `inset 0 0 0 9999px ${colour}` }) },
    };
  });
  return [
    ...(isFilled ? [{ element, style: boxFlood(element, colour, reach) }] : []),
    ...pseudos,
    ...lettering(element, colour),
    ...childrenOf(element).flatMap((child) =>
      isWidget(child) && !child.matches('input') ? hiding(child) : flooding(child, colour),
    ),
  ];
}

function boxFlood(element: Element, colour: string, reach?: number): Declarations {
  const { a, b, c, d } = linearMapOf(element);
  const { width, height } = boxOf(element);
  const scale = Math.max(0.05, Math.min(Math.hypot(a, b), Math.hypot(c, d)));
  const shadow = `0 0 0 ${Math.ceil(((reach ?? 0) + width + height) / scale)}px ${colour}`;
  return {
    'box-shadow': reach === undefined ? `inset ${shadow}` : `${shadow}, inset ${shadow}`,
    'outline-style': 'none',
    ...(!element.matches(FRAGILE_CONTROLS) && { 'border-color': colour }),
    ...(element.matches(REPLACED) && { 'object-position': '-100000px 0px' }),
  };
}

export function svgPaint(element: Element, colour: string): Declarations {
  const style = getComputedStyle(element);
  const painted = ['fill', 'stroke'].filter((name) => style.getPropertyValue(name) !== 'none');
  return Object.fromEntries(painted.map((name) => [name, colour]));
}
