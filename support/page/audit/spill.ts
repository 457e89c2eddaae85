import { areaOf, boundsOf, overlaps } from '../../image/geometry.js';
import { alphaOf } from '../dom/boxes.js';
import { shortSelector } from '../dom/selector.js';
import { isBadge, isShifted, layerOf } from './intent.js';
import { type Box, hasBackground, isOutOfFlow, isPage, lineageOf } from './layout.js';
import { beyond, isSideways, overhang, type Piece, SIDES } from './pieces.js';
import { keyOf, nameOf, px, SLACK, type Suspect, wholeOf } from './suspect.js';
import type { Doubt, Side } from './types.js';

/** Anything thinner is a rule or a track, and holds nothing. */
const THINNEST_HOLDER = 12;
/** Type this large may be set across an edge for effect. */
const DISPLAY_TYPE = 40;

export function spills(pieces: Piece[]): Suspect[] {
  return pieces
    .filter(({ bounds }) => areaOf(bounds) > 0)
    .flatMap((piece) => {
      const frames = framesAround(piece);
      return SIDES.flatMap((side) => {
        if (!frames.some(({ rect }) => overhang(piece.bounds, rect, side) > SLACK)) return [];
        const holder = frames.find((frame) => showsEdge(frame, side));
        return (holder && spillOf(piece, holder, side)) ?? [];
      });
    });
}

/** The painted ancestors that could hold the piece, nearest first. */
function framesAround({ box, kind }: Piece): Box[] {
  const frames: Box[] = [];
  const layer = layerOf(box);
  for (let member: Box | undefined = box; member && !isPage(member); member = member.parent) {
    const isAround = member !== box || kind === 'text';
    if (isAround && member.scroller === member) break;
    if (isAround && member.isPainted && member.isVisible && !/^(inline|contents|table-row.*)$/.test(member.display))
      frames.push(member);
    if (member === layer) break;
  }
  return frames;
}

function showsEdge(box: Box, side: Side): boolean {
  const { style } = box;
  const hasBorder =
    style.getPropertyValue(`border-${side}-width`) !== '0px' &&
    alphaOf(style.getPropertyValue(`border-${side}-color`)) > 0;
  if (hasBorder || style.boxShadow !== 'none') return true;
  const behind = lineageOf(box).find((member) => member !== box && hasBackground(member.style))?.style;
  const blendsIn =
    style.backgroundImage === 'none' &&
    (behind?.backgroundImage ?? 'none') === 'none' &&
    style.backgroundColor === (behind?.backgroundColor ?? 'rgb(255, 255, 255)');
  return hasBackground(style) && !blendsIn;
}

function spillOf(piece: Piece, holder: Box, side: Side): Suspect | undefined {
  if (overhang(piece.bounds, holder.rect, side) <= SLACK) return undefined;
  if (Math.min(holder.rect.width, holder.rect.height) < THINNEST_HOLDER) return undefined;
  const outside = piece.shownInk.filter((rect) => overhang(rect, holder.rect, side) > SLACK);
  const doubt = outside.length > 0 && doubtOf(piece, holder);
  if (!doubt) return undefined;
  const region = beyond(boundsOf(outside), holder.rect, side);
  const depth = isSideways(side) ? region.width : region.height;
  const container = holder === piece.box ? 'its own box' : shortSelector(holder.element);
  return {
    key: keyOf('spill', holder),
    site: holder,
    rule: 'spill',
    doubt,
    depth,
    subject: piece,
    other: wholeOf(holder),
    named: [...new Set([piece.box, holder])],
    culprits: [piece.box],
    proof: 'crosses-edge',
    region,
    side,
    describe: () => `${nameOf(piece)} spills ${px(depth)} out of the ${side} of ${container}.`,
  };
}

function doubtOf(piece: Piece, holder: Box): Doubt | undefined {
  const path = lineageOf(piece.box, holder);
  if (path.some((box) => isBadge(box) || box.element.matches('legend'))) return undefined;
  if (!path.some(isShifted)) return 'none';
  const isDecoration = piece.kind === 'panel' && !piece.box.element.textContent?.trim();
  if (isDecoration) return undefined;
  const straddles = overlaps(piece.bounds, holder.rect);
  if (path.some(isOutOfFlow)) return straddles && piece.kind !== 'media' ? 'if-clean-wider' : 'if-gradual';
  const isBodyText = piece.kind === 'text' && Number.parseFloat(piece.box.style.fontSize) < DISPLAY_TYPE;
  return isBodyText && straddles ? 'none' : 'if-clean-wider';
}
