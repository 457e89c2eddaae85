import type { Point } from '../../image/geometry.js';
import { inflate, overlaps, type Rect } from '../../image/geometry.js';
import { bodiesOf, boxOf, isSvgContent, linearMapOf, pseudosOf, REPLACED } from '../dom/boxes.js';
import { containersOf, overflowClipOf } from '../dom/clips.js';
import { lineRectsOf } from '../dom/glyphs.js';
import type { Undo } from '../dom/override.js';
import { undoAll } from '../dom/override.js';
import { type Declarations, type Restyling, restyle } from '../dom/restyle.js';
import { rememberScroll, viewportScroller } from '../dom/scrolling.js';
import { ancestorsOf, childrenOf, lineageOf, ownTextOf, parentOf, subtreeOf, TOP_LAYER } from '../dom/tree.js';
import { CLEAR, INVISIBLE, INVISIBLE_PSEUDO } from './looks.js';
import { contentsOf, partsOf } from './parts.js';

/** No design uses this colour, so whatever the subject paints stands out from it. */
const BACKDROP = 'rgb(163, 59, 131)';
const MANY_SIBLINGS = 50;
const SHADOW_REACH = 200;

/** Each takes paint away without changing the layout. A filter stays one, since it contains fixed boxes. */
const EFFECTS: Record<string, { idle: string; lifted: string }> = {
  'clip-path': { idle: 'none', lifted: 'none' },
  clip: { idle: 'auto', lifted: 'auto' },
  'mask-image': { idle: 'none', lifted: 'none' },
  opacity: { idle: '1', lifted: '1' },
  filter: { idle: 'none', lifted: 'opacity(1)' },
  'mix-blend-mode': { idle: 'normal', lifted: 'normal' },
};

export function effectsOn(element: Element): Declarations {
  const style = getComputedStyle(element);
  const active = Object.entries(EFFECTS).filter(([name, { idle }]) => style.getPropertyValue(name) !== idle);
  return Object.fromEntries(active.map(([name, { lifted }]) => [name, lifted]));
}

/** Leaves the element alone on a plain backdrop, with nothing over it and no ancestor's effect on it. */
export function isolate(element: Element, view: Rect, roots: (Document | ShadowRoot)[]): Undo {
  const lineage = lineageOf(element);
  const topLayer = roots.flatMap((root) => [...root.querySelectorAll(TOP_LAYER)]);
  const strangers = [
    ...lineage.flatMap((member) => siblingsNear(member, view)).flatMap(bodiesOf),
    ...topLayer.filter((member) => !lineage.includes(member) && !lineageOf(member).includes(element)),
  ];
  const undo = restyle([
    ...strangers.map((stranger) => ({ element: stranger, style: INVISIBLE })),
    ...topLayer.map((member) => ({ element: member, pseudo: '::backdrop', style: INVISIBLE })),
    ...ancestorsOf(element).flatMap(stripped),
    ...overwritersOf(element).flatMap(({ lift }) => lift),
  ]);
  return undoAll([undo, ...containersOf(element).containers.map((container) => unclipIfTurned(container, element))]);
}

/** The ancestors whose own text runs over the element, each with the change that hides that text alone. */
export function overwritersOf(element: Element): { ancestor: Element; lift: Restyling[] }[] {
  const box = inflate(boxOf(element), -2);
  return lineageOf(element).flatMap((child) => {
    const ancestor = parentOf(child);
    const lines = ancestor ? ownTextOf(ancestor).flatMap(lineRectsOf) : [];
    if (!ancestor || !lines.some((line) => overlaps(line, box))) return [];
    const { color, webkitTextFillColor } = getComputedStyle(child);
    const kept = color === webkitTextFillColor ? 'currentcolor' : webkitTextFillColor;
    const lift = [
      { element: ancestor, style: { '-webkit-text-fill-color': CLEAR } },
      { element: child, style: { '-webkit-text-fill-color': kept } },
    ];
    return { ancestor, lift };
  });
}

function siblingsNear(member: Element, view: Rect): Element[] {
  const parent = parentOf(member);
  const siblings = (parent ? childrenOf(parent) : []).filter(
    (sibling) =>
      sibling !== member && !sibling.matches('head, script, style, defs, clipPath, mask, pattern, marker, symbol'),
  );
  if (siblings.length < MANY_SIBLINGS) return siblings;
  const near = inflate(view, SHADOW_REACH);
  return siblings.filter((sibling) => subtreeOf(sibling).some((part) => overlaps(inflate(boxOf(part), 1), near)));
}

function stripped(ancestor: Element): Restyling[] {
  const isStencil = getComputedStyle(ancestor).backgroundClip.includes('text');
  const colour = ancestor === document.documentElement ? BACKDROP : CLEAR;
  const style = {
    ...effectsOn(ancestor),
    ...(!isStencil && { 'background-color': colour, 'background-image': 'none' }),
    'border-color': CLEAR,
    'border-radius': '0px',
    'box-shadow': 'none',
    'outline-style': 'none',
  };
  return [
    { element: ancestor, style },
    ...pseudosOf(ancestor).map((pseudo) => ({ element: ancestor, pseudo, style: INVISIBLE_PSEUDO })),
  ];
}

/** A turned clip is no rectangle, so `shift` could not keep the element inside it. */
function unclipIfTurned(container: Element, element: Element): Undo {
  if (
    !overflowClipOf(container) ||
    container.scrollTop ||
    container.scrollLeft ||
    Math.abs(linearMapOf(container).b) < 1e-3
  )
    return () => {};
  const before = JSON.stringify(boxOf(element));
  const undo = restyle([{ element: container, style: { 'overflow-x': 'visible', 'overflow-y': 'visible' } }]);
  if (JSON.stringify(boxOf(element)) === before) return undo;
  undo();
  return () => {};
}

/**
 * Slides the element so that a part which is cut off can be drawn. Nothing scrolls and no neighbour moves.
 * Gives nothing when it would not move as one piece, or would leave the pointer.
 */
export function shift(element: Element, by: Point): Undo | undefined {
  const bodies = bodiesOf(element);
  if (element.matches(':hover') || (bodies[0] !== element && ownTextOf(element).length > 0)) return undefined;
  const scrollers = [...containersOf(element).containers, viewportScroller()];
  const offsets = (): string => scrollers.map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]).join();
  const corners = (): Rect[] => partsOf(contentsOf(element)).map(({ rect }) => rect);
  const [offsetsBefore, before] = [offsets(), corners()];
  const undo = undoAll([
    ...scrollers.map(rememberScroll),
    restyle(bodies.map((body) => ({ element: body, style: { 'overflow-anchor': 'none', 'pointer-events': 'none' } }))),
    restyle(bodies.map((body) => ({ element: body, style: displacement(body, by) }))),
  ]);
  const after = corners();
  const hasMoved = before.every(
    ({ x, y }, index) =>
      Math.hypot((after[index]?.x ?? Number.NaN) - x - by.x, (after[index]?.y ?? Number.NaN) - y - by.y) < 0.75,
  );
  if (hasMoved && offsets() === offsetsBefore) return undo;
  undo();
  return undefined;
}

function displacement(body: Element, by: Point): Declarations {
  const parent = parentOf(body) ?? body;
  const outer =
    isSvgContent(body) && parent instanceof SVGGraphicsElement
      ? DOMMatrix.fromMatrix(parent.getScreenCTM() ?? {})
      : linearMapOf(parent).scale(body.currentCSSZoom / parent.currentCSSZoom);
  const { x, y } = outer.inverse().transformPoint({ ...by, w: 0 });
  const style = getComputedStyle(body);
  const plus = (value: string | undefined, extra: number): string =>
    `calc(${/\d/.test(value ?? '') ? value : '0px'} + ${extra}px)`;
  if (style.display === 'inline' && body instanceof HTMLElement && !body.matches(REPLACED)) {
    const { left, top } = style.position === 'static' ? { left: '', top: '' } : style;
    return { position: 'relative', left: plus(left, x), top: plus(top, y), right: 'auto' };
  }
  const [byX, byY] = style.translate.split(/ (?![^(]*\))/);
  return { translate: `${plus(byX, x)} ${plus(byY, y)}` };
}
