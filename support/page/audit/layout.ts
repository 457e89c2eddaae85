import { areaOf, intersection, type Rect } from '../../image/geometry.js';
import { alphaOf, boxOf } from '../dom/boxes.js';
import { contains, EVERYWHERE, overflowClipOf } from '../dom/clips.js';
import { lendsOverflowToViewport, scrollableAxes } from '../dom/scrolling.js';
import { childrenOf, TOP_LAYER } from '../dom/tree.js';
import { OVERLAY_ATTRIBUTE } from '../sight/types.js';

export interface Clip {
  /** The root's box stands for the viewport. */
  owner: Box;
  /** Outside this, nobody can scroll to what the owner holds. */
  rect: Rect;
}

/** A rendered element at one width. Rectangles are from the viewport's top left. */
export interface Box {
  element: Element;
  /** Live, so read it only at the width where the box was measured. */
  style: CSSStyleDeclaration;
  rect: Rect;
  display: string;
  position: string;
  parent?: Box;
  /** The parent or, out of the flow, the containing block. None for what is fixed to the viewport. */
  anchor?: Box;
  children: Box[];
  order: number;
  isVisible: boolean;
  /** It has a background, a border or a shadow. */
  isPainted: boolean;
  /** What clips the box itself, and what clips its content. Nearest first. */
  clips: Clip[];
  innerClips: Clip[];
  /** The nearest box, itself included, whose content is scrolled. */
  scroller?: Box;
}

const LEAVES = 'svg, select, textarea, video, audio, canvas, object, iframe, math';
const MAIN = 'main, [role=main], h1';
/** A box this small shows nothing: it holds text for screen readers, or is collapsed. */
const PINHOLE = 2;

/** The document's boxes, parents first. What is transparent or shut away has none. */
export function measureLayout(): Box[] {
  const boxes: Box[] = [];
  const pending: [Element, Box | undefined][] = [[document.documentElement, undefined]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const box = measure(...next, boxes.length);
    if (!box) continue;
    boxes.push(box);
    box.parent?.children.push(box);
    if (!box.element.matches(LEAVES)) for (const child of childrenOf(box.element).reverse()) pending.push([child, box]);
  }
  return boxes;
}

function measure(element: Element, parent: Box | undefined, order: number): Box | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none' || (display !== 'contents' && !element.checkVisibility())) return undefined;
  const { position } = style;
  if (style.opacity === '0' || element.hasAttribute(OVERLAY_ATTRIBUTE) || isClippedAway(style, position))
    return undefined;
  const box: Box = {
    element,
    style,
    rect: boxOf(element),
    display,
    position,
    parent,
    children: [],
    order,
    isVisible: style.visibility === 'visible',
    isPainted: paints(style),
    clips: [],
    innerClips: [],
  };
  box.anchor = anchorOf(box);
  box.clips = box.anchor?.innerClips ?? [viewportClip(box)];
  box.innerClips = box.clips;
  box.scroller = box.anchor?.scroller;
  addOwnClip(box);
  return box;
}

function isClippedAway(style: CSSStyleDeclaration, position: string): boolean {
  if (/^inset\((50|100)%|^circle\(0/.test(style.clipPath)) return true;
  if (position !== 'absolute' && position !== 'fixed') return false;
  const [top = 0, right, bottom, left = 0] = style.clip.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return right !== undefined && bottom !== undefined && Math.min(right - left, bottom - top) <= PINHOLE;
}

export function hasBackground(style: CSSStyleDeclaration): boolean {
  const isSet = alphaOf(style.backgroundColor) > 0 || style.backgroundImage !== 'none';
  return isSet && style.backgroundClip !== 'text';
}

function paints(style: CSSStyleDeclaration): boolean {
  return hasBackground(style) || style.borderWidth !== '0px' || style.boxShadow !== 'none';
}

export function isOutOfFlow({ position }: Box): boolean {
  return position === 'absolute' || position === 'fixed';
}

function anchorOf(box: Box): Box | undefined {
  if (!isOutOfFlow(box)) return box.parent;
  const lineage = lineageOf(box).slice(1);
  const block = box.element.matches(TOP_LAYER) ? undefined : lineage.find(({ style }) => contains(style, box.position));
  return block ?? (box.position === 'fixed' ? undefined : lineage.at(-1));
}

/** The page goes on downwards. What is fixed has the viewport alone. */
function viewportClip(box: Box): Clip {
  const { clientWidth: width } = document.documentElement;
  const rect = box.parent
    ? { x: 0, y: 0, width, height: innerHeight }
    : { x: -scrollX, y: -scrollY, width, height: EVERYWHERE.height };
  return { owner: lineageOf(box).at(-1) ?? box, rect };
}

function addOwnClip(box: Box): void {
  const { element, style } = box;
  const own = overflowClipOf(element, style);
  if (!own) return;
  const isOpen = areaOf(within(box.clips, own)) > 0;
  const axes = isOpen ? scrollableAxes(element) : { x: false, y: false };
  const opened = (rect: Rect): Rect => ({
    ...rect,
    ...(axes.x && !scrollsThePage(box) && { x: EVERYWHERE.x, width: EVERYWHERE.width }),
    ...(axes.y && { y: own.y - element.scrollTop, height: EVERYWHERE.height }),
  });
  box.innerClips = [{ owner: box, rect: own }, ...box.clips].map(({ owner, rect }) => ({ owner, rect: opened(rect) }));
  if (axes.x || axes.y) box.scroller = box;
}

/** The pane of an app whose frame stays put. Unlike a table's box, it is not meant to scroll sideways. */
export function scrollsThePage({ element, rect, style }: Box): boolean {
  if (element === document.body) return true;
  const fillsTheRest =
    rect.height >= 0.7 * innerHeight && rect.x + rect.width >= document.documentElement.clientWidth - 1;
  if (!fillsTheRest || !/auto|scroll/.test(style.overflowY)) return false;
  return element.matches(`${MAIN}, :has(${MAIN})`);
}

export function within(clips: Clip[], rect: Rect): Rect {
  return clips.reduce((rest, clip) => intersection(rest, clip.rect), rect);
}

export function isShut(clips: Clip[]): boolean {
  return clips.some(({ rect }) => Math.min(rect.width, rect.height) <= PINHOLE);
}

/** The box and its ancestors, nearest first, up to but without `end`. */
export function lineageOf(box: Box, end?: Box): Box[] {
  const lineage: Box[] = [];
  for (let member: Box | undefined = box; member && member !== end; member = member.parent) lineage.push(member);
  return lineage;
}

export function subtreeOf(box: Box): Box[] {
  return [box, ...box.children.flatMap(subtreeOf)];
}

export function isPage({ element }: Box): boolean {
  return element === document.body || lendsOverflowToViewport(element);
}
