import { areaOf, boundsOf, type Rect } from '../../image/geometry.js';
import { plainRect, pseudosOf, REPLACED } from '../dom/boxes.js';
import { glyphRectsOf, lineRectsOf } from '../dom/glyphs.js';
import { ownTextOf } from '../dom/tree.js';
import { type Box, type Clip, isPage, isShut, within } from './layout.js';
import type { Side } from './types.js';

const PAINTED_CONTROLS = 'button, a[href], [role=button], [role=tab], summary';

/** Something that one element paints. */
export class Piece {
  readonly clips: Clip[];
  /** Of what no clip hides for good. It has no area when all is hidden. */
  readonly bounds: Rect;
  private glyphs?: Rect[];

  constructor(
    readonly box: Box,
    readonly kind: 'text' | 'icon' | 'control' | 'media' | 'panel',
    /** One for each line, whatever clips it. */
    readonly rects: Rect[],
  ) {
    this.clips = kind === 'text' ? box.innerClips : box.clips;
    this.bounds = within(this.clips, boundsOf(rects));
  }

  get isLettering(): boolean {
    return this.kind === 'text' || this.kind === 'icon';
  }

  /** As `rects`, but only as tall as the letters are. Measuring them is slow, so try `rects` first. */
  get ink(): Rect[] {
    if (this.kind !== 'text') return this.rects;
    this.glyphs ??= ownTextOf(this.box.element).flatMap((text) => glyphRectsOf(text, this.box.style));
    return this.glyphs;
  }

  get shownInk(): Rect[] {
    return this.ink.map((rect) => within(this.clips, rect)).filter((rect) => areaOf(rect) > 0);
  }
}

export function piecesOf(box: Box): Piece[] {
  if (!box.isVisible || isShut(box.clips)) return [];
  const { element } = box;
  const hasOwnText = !element.matches(`${REPLACED}, svg, select, textarea, audio, details:not([open])`);
  const lines = hasOwnText && !isShut(box.innerClips) ? ownTextOf(element).flatMap(lineRectsOf) : [];
  const pieces = lines.length > 0 ? [new Piece(box, 'text', lines)] : [];
  const kind = Math.min(box.rect.width, box.rect.height) > 2 ? kindOf(box, lines.length > 0) : undefined;
  if (!kind) return pieces;
  const rects = box.display === 'inline' ? [...element.getClientRects()].map(plainRect) : [box.rect];
  return [new Piece(box, kind, rects), ...pieces];
}

function kindOf(box: Box, hasText: boolean): Piece['kind'] | undefined {
  const { element, isPainted, children } = box;
  if (element.matches('input, select, textarea')) return 'control';
  if (element.matches(`${REPLACED}, svg`)) return 'media';
  if (isPainted && !isPage(box)) return element.matches(PAINTED_CONTROLS) ? 'control' : 'panel';
  const isGlyphSized = box.rect.width < 3 * box.rect.height;
  return !hasText && children.length === 0 && isGlyphSized && pseudosOf(element).length > 0 ? 'icon' : undefined;
}

export const SIDES: Side[] = ['right', 'left', 'bottom', 'top'];

export function isSideways(side: Side): boolean {
  return side === 'left' || side === 'right';
}

/** How far `inner` reaches past one side of `outer`. Negative when it stays short of it. */
export function overhang(inner: Rect, outer: Rect, side: Side): number {
  if (side === 'left') return outer.x - inner.x;
  if (side === 'top') return outer.y - inner.y;
  return side === 'right'
    ? inner.x + inner.width - outer.x - outer.width
    : inner.y + inner.height - outer.y - outer.height;
}

/** The strip from that side of `outer` to the far edge of `inner`. */
export function beyond(inner: Rect, outer: Rect, side: Side): Rect {
  const depth = overhang(inner, outer, side);
  if (isSideways(side)) return { ...inner, x: side === 'left' ? inner.x : outer.x + outer.width, width: depth };
  return { ...inner, y: side === 'top' ? inner.y : outer.y + outer.height, height: depth };
}
