import { areaOf, inflate, intersection, type Rect } from '../../image/geometry.js';
import { alphaOf, boxOf, isSvgContent, place, placementOf, plainRect, pseudosOf, REPLACED } from '../dom/boxes.js';
import { containersOf, contains, EVERYWHERE, overflowClipOf } from '../dom/clips.js';
import { lineRectsOf } from '../dom/glyphs.js';
import { childrenOf, ownTextOf, TOP_LAYER } from '../dom/tree.js';
import { OVERLAY_ATTRIBUTE, type Part } from './types.js';

const CONTROLS = 'input, textarea, select, button, progress, meter, audio';
const SHADOW_REACH = 8;
const EXILE = 3000;
const POSITIONS = ['static', 'absolute', 'fixed'] as const;

/** What clips a child with each `position`, counting only boxes inside the subject. */
type InnerClips = Record<(typeof POSITIONS)[number], Rect>;
const UNCLIPPED: InnerClips = { static: EVERYWHERE, absolute: EVERYWHERE, fixed: EVERYWHERE };

export interface Content {
  element: Element;
  style: CSSStyleDeclaration;
  /** What is left for its box, and for what it holds, by the clips inside the subject. */
  outerClip: Rect;
  innerClip: Rect;
}

/** The rendered elements of a subtree, parents first. */
export function contentsOf(root: Element): Content[] {
  const contents: Content[] = [];
  const pending: [Element, InnerClips][] = [[root, UNCLIPPED]];
  for (const [element, inherited] of pending) {
    const style = getComputedStyle(element);
    const isRendered = style.display === 'contents' || element.checkVisibility();
    if (!isRendered || (element !== root && (style.opacity === '0' || element.hasAttribute(OVERLAY_ATTRIBUTE))))
      continue;
    const position = POSITIONS.find((value) => value === style.position) ?? 'static';
    const outerClip = position !== 'static' && element.matches(TOP_LAYER) ? EVERYWHERE : inherited[position];
    const innerClip = intersection(outerClip, overflowClipOf(element, style) ?? EVERYWHERE);
    contents.push({ element, style, outerClip, innerClip });
    const clips = { ...inherited, static: innerClip };
    if (innerClip.width < EVERYWHERE.width || innerClip.height < EVERYWHERE.height || position !== 'static') {
      for (const value of POSITIONS) if (contains(style, value)) clips[value] = innerClip;
    }
    for (const child of childrenOf(element)) pending.push([child, clips]);
  }
  return contents;
}

/** Where a subtree may paint. Where no paint is known of, the boxes stand in: a closed shadow root may fill them. */
export function partsOf(contents: Content[]): Part[] {
  const within = (clip: Rect, parts: Part[]): Part[] =>
    parts.map(({ rect, fill }) => ({ rect: intersection(rect, clip), fill }));
  const shown = contents.filter(({ style }) => style.visibility === 'visible');
  const parts = shown
    .flatMap(({ element, style, outerClip, innerClip }) => [
      ...within(outerClip, boxParts(element, style)),
      ...within(innerClip, [
        ...textParts(element),
        ...pseudosOf(element).flatMap((pseudo) => pseudoParts(element, pseudo)),
      ]),
    ])
    .filter(({ rect }) => areaOf(rect) > 0);
  if (parts.length > 0) return withoutExiles(parts, contents, ({ rect }) => [rect]);
  return shown
    .map(({ element, style, outerClip }): Part => {
      const hasHalo = style.boxShadow !== 'none' || style.outlineStyle !== 'none' || style.display === 'list-item';
      return { rect: intersection(outerClip, inflate(boxOf(element), hasHalo ? SHADOW_REACH : 0)), fill: 'frame' };
    })
    .filter(({ rect }) => areaOf(rect) > 0);
}

/** An old way to keep a label for screen readers is to send it far off, as with `left: -9999px`. */
export function withoutExiles<T>(items: T[], [root]: Content[], rectsOf: (item: T) => Rect[]): T[] {
  const home = root ? boxOf(root.element) : EVERYWHERE;
  const isExiled = ({ x, y }: Rect): boolean => x < Math.min(0, home.x) - EXILE || y < Math.min(0, home.y) - EXILE;
  const kept = items.filter((item) => !rectsOf(item).every(isExiled));
  return kept.length > 0 ? kept : items;
}

export function fillOf(style: CSSStyleDeclaration): Part['fill'] | undefined {
  if (alphaOf(style.backgroundColor) > 0 || style.backgroundImage !== 'none' || style.backdropFilter !== 'none')
    return 'solid';
  return /[1-9]/.test(style.borderWidth) && style.borderStyle !== 'none'
    ? 'frame'
    : style.boxShadow.includes('inset')
      ? 'frame'
      : undefined;
}

function boxParts(element: Element, style: CSSStyleDeclaration): Part[] {
  if (isSvgContent(element)) {
    if (!element.matches('path, rect, circle, ellipse, line, polyline, polygon, use, image')) return [];
    const { a = 1, b = 0 } = (element as SVGGraphicsElement).getScreenCTM() ?? {};
    const stroke = style.stroke === 'none' ? 0 : Number.parseFloat(style.strokeWidth) * Math.hypot(a, b);
    return [{ rect: inflate(boxOf(element), stroke / 2), fill: style.fill === 'none' ? 'frame' : 'solid' }];
  }
  // A custom element with no open content may draw anything from a closed shadow root.
  const isOpaqueWidget = element.localName.includes('-') && !element.shadowRoot;
  const fill = element.matches(`${REPLACED}, ${CONTROLS}`)
    ? 'solid'
    : (fillOf(style) ?? (isOpaqueWidget ? 'frame' : undefined));
  return fill ? [...element.getClientRects()].map((rect) => ({ rect: plainRect(rect), fill })) : [];
}

function textParts(element: Element): Part[] {
  return ownTextOf(element)
    .flatMap(lineRectsOf)
    .map((rect) => ({ rect, fill: 'text' }));
}

function pseudoParts(element: Element, pseudo: string): Part[] {
  const style = getComputedStyle(element, pseudo);
  const fill = fillOf(style) ?? (/^"\s*"$/.test(style.content) ? undefined : 'text');
  if (!fill || style.opacity === '0' || style.visibility !== 'visible') return [];
  if (/absolute|fixed/.test(style.position)) return [{ rect: positionedRect(element, style), fill }];
  const box = boxOf(element);
  const [width, height] = [Number.parseFloat(style.width) || 0, Number.parseFloat(style.height) || 0];
  const rect = areaOf(box) > 0 ? box : { ...box, width: box.width || width, height: box.height || height };
  // Generated text may run out of the box, which only the scrollable size shows.
  const overrun = fill === 'text' ? Math.max(0, element.scrollWidth - element.clientWidth) : 0;
  return [{ rect: { ...rect, width: rect.width + overrun }, fill: 'text' }];
}

/** No API gives a pseudo-element's box, but a positioned one has its offsets in its computed style. */
function positionedRect(owner: Element, style: CSSStyleDeclaration): Rect {
  const px = (...names: string[]): number =>
    names.reduce((sum, name) => sum + (Number.parseFloat(style.getPropertyValue(name)) || 0), 0);
  const edges = (...sides: string[]): number =>
    style.boxSizing === 'border-box' ? 0 : px(...sides.flatMap((side) => [`padding-${side}`, `border-${side}-width`]));
  const [width, height] = [px('width') + edges('left', 'right'), px('height') + edges('top', 'bottom')];
  const block = contains(getComputedStyle(owner), style.position)
    ? owner
    : containersOf(owner, style.position).containers[0];
  const origin =
    block instanceof HTMLElement
      ? placementOf(block).translate(block.clientLeft - block.scrollLeft, block.clientTop - block.scrollTop)
      : new DOMMatrix().translate(...(style.position === 'fixed' ? [] : [-scrollX, -scrollY]));
  const [pivotX = 0, pivotY = 0] = style.transformOrigin.split(' ').map(Number.parseFloat);
  const [byX = 0, byY = 0] = style.translate
    .split(' ')
    .map((value, axis) => (Number.parseFloat(value) || 0) * (value.endsWith('%') ? (axis ? height : width) / 100 : 1));
  const map = origin
    .translate(px('left', 'margin-left') + pivotX + byX, px('top', 'margin-top') + pivotY + byY)
    .multiply(new DOMMatrix(style.transform))
    .translate(-pivotX, -pivotY);
  return place(map, { x: 0, y: 0, width, height });
}
