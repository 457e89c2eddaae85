import { encloses, inflate, intersection, type Rect } from '../../image/geometry.js';
import { isBadge, isPopup, isShifted, isSmallDisc, isTurned, layerOf } from './intent.js';
import { type Box, isOutOfFlow, lineageOf } from './layout.js';
import { deepestOverlap, depthOf, neighbours } from './overlaps.js';
import type { Piece } from './pieces.js';
import { paintsAbove } from './stacking.js';
import { keyOf, nameOf, px, SLACK, type Suspect } from './suspect.js';
import { DOUBTS, type Doubt } from './types.js';

/** A piece, with its box and that box's ancestors below the one that it shares with its rival. */
interface Branch {
  piece: Piece;
  path: Box[];
}

/** Text this many times larger than its rival is a backdrop, such as a quotation mark. */
const BACKDROP_RATIO = 2.5;
/** The buttons of a group overlap by their border. */
const SHARED_BORDER = 2;
/** Lines closer than this share of the font's size run into each other. */
const TIGHTEST_LEADING = 0.72;

export function collisions(pieces: Piece[]): Suspect[] {
  const suspects = pieces.flatMap(crowdedLines);
  for (const [a, b] of neighbours(pieces)) {
    if (a.box === b.box || shareLines(a, b) || holds(a, b) || holds(b, a)) continue;
    const region = deepestOverlap(a, b);
    const suspect = region && judge(a, b, region);
    if (suspect) suspects.push(suspect);
  }
  return suspects;
}

/** The runs of one paragraph interleave, and the browser keeps them apart. */
function shareLines(a: Piece, b: Piece): boolean {
  const blockOf = ({ box, kind }: Piece): Box | undefined => {
    let block: Box | undefined = box;
    while (block?.display === 'inline' && !isShifted(block)) block = block.parent;
    return block === box && kind !== 'text' ? undefined : block;
  };
  return blockOf(a) !== undefined && blockOf(a) === blockOf(b);
}

function holds(outer: Piece, inner: Piece): boolean {
  if (outer.kind === 'text') return false;
  let member: Box | undefined = inner.box;
  while (member && member.order > outer.box.order) member = member.parent;
  return member === outer.box;
}

function judge(a: Piece, b: Piece, region: Rect): Suspect | undefined {
  const ofA = new Set(lineageOf(a.box));
  const common = lineageOf(b.box).find((box) => ofA.has(box));
  const first = { piece: a, path: lineageOf(a.box, common) };
  const second = { piece: b, path: lineageOf(b.box, common) };
  const [upper, lower] = paintsAbove(a, first.path, b, second.path) ? [first, second] : [second, first];

  const doubts = [layerDoubt(upper, lower), pairDoubt(upper, lower)];
  const doubt = doubts.includes(undefined) ? undefined : DOUBTS.findLast((level) => doubts.includes(level));
  if (!doubt) return undefined;
  const depth = depthOf(region);
  if (depth <= SHARED_BORDER && a.kind !== 'text') return undefined;
  const verb = upper.piece.isLettering ? 'is printed over' : 'covers';
  const site = lower.path.at(-1) ?? lower.piece.box;
  return {
    key: keyOf('collision', upper.path.at(-1) ?? upper.piece.box, site),
    site,
    rule: 'collision',
    doubt,
    depth,
    subject: lower.piece,
    other: upper.piece,
    named: [upper.piece.box, lower.piece.box],
    culprits: [upper.piece.box, lower.piece.box],
    proof: upper.piece.isLettering ? 'overprinted' : 'covered',
    region,
    describe: () => `${nameOf(upper.piece)} ${verb} ${nameOf(lower.piece)} by ${px(depth)}.`,
  };
}

/** What floats may cover the page, unless no scrolling can bring the page out from under it. */
function layerDoubt(upper: Branch, lower: Branch): Doubt | undefined {
  const [over, under] = [layerOf(upper.piece.box), layerOf(lower.piece.box)];
  if (over === under) return 'none';
  if (!over || under || isPopup(over)) return undefined;
  if (over.position === 'absolute') return 'if-gradual';
  if (over.position === 'sticky' || scrollY > 0) return undefined;
  const { y, width, height } = over.rect;
  if (y <= 1 && width > innerWidth * 0.6 && height < innerHeight / 2) return 'if-clean-wider';
  return width < innerWidth / 2 && height > innerHeight * 0.7 ? 'if-gradual' : undefined;
}

function pairDoubt(upper: Branch, lower: Branch): Doubt | undefined {
  const [top, bottom] = [upper.piece, lower.piece];
  const boxes = [...upper.path, ...lower.path];
  const isPlaced = boxes.some(isShifted) || isGridStack(upper, lower);
  const encloser = (outer: Piece, inner: Piece): boolean => encloses(inflate(outer.bounds, 2), inner.bounds);
  if (isPlaced && upper.path.some(isSmallDisc) && lower.path.some(isSmallDisc)) return undefined;
  if (boxes.some(isBadge)) return bottom.kind === 'text' && !boxes.some(isTurned) ? 'if-gradual' : undefined;

  if (bottom.kind === 'text') {
    if (!top.isLettering) return isPlaced && coversItsBlock(upper, lower) ? 'if-clean-wider' : 'none';
    if (textOf(top) === textOf(bottom) && depthOf(intersection(top.bounds, bottom.bounds)) > depthOf(top.bounds) * 0.7)
      return undefined;
    const ratio = fontSizeOf(top) / fontSizeOf(bottom);
    const isBackdrop = Math.max(ratio, 1 / ratio) >= BACKDROP_RATIO || boxes.some(isTurned);
    return isPlaced && (isBackdrop || top.kind === 'icon') ? 'if-clean-wider' : 'none';
  }
  if (bottom.kind === 'control') {
    // A label, an icon or a button inside a field.
    if (isPlaced && encloser(bottom, top)) return undefined;
    if (isPlaced && (encloser(top, bottom) || isFieldLabel(upper, lower))) return 'if-gradual';
    return isPlaced && top.kind !== 'text' && top.kind !== 'control' ? 'if-clean-wider' : 'none';
  }
  if (bottom.kind === 'media' && top.kind === 'media') return isPlaced ? undefined : 'if-clean-wider';
  if (bottom.kind === 'panel' || top.kind !== 'text' || encloser(bottom, top)) return undefined;
  if (bottom.kind === 'icon') return isPlaced ? 'if-clean-wider' : 'none';
  return isPlaced ? undefined : 'none';
}

/** An overlay or a stacked slide stands in for what it covers. */
function coversItsBlock(upper: Branch, lower: Branch): boolean {
  const isLaidOver = [...upper.path, ...lower.path].some(isOutOfFlow) || isGridStack(upper, lower);
  return isLaidOver && encloses(inflate(upper.piece.bounds, 2), lower.piece.bounds);
}

function isGridStack(upper: Branch, lower: Branch): boolean {
  const [a, b] = [upper.path.at(-1), lower.path.at(-1)];
  if (!a || !b || !a.parent?.display.includes('grid')) return false;
  return depthOf(intersection(a.rect, b.rect)) >= Math.min(depthOf(a.rect), depthOf(b.rect)) - SLACK;
}

function isFieldLabel(upper: Branch, lower: Branch): boolean {
  const isField = lower.piece.box.element.matches('input, textarea, select');
  return isField && upper.path.some((box) => isOutOfFlow(box) && box.element.matches('label'));
}

function textOf({ box }: Piece): string | undefined {
  return box.element.textContent?.trim();
}

function fontSizeOf({ box }: Piece): number {
  return Number.parseFloat(box.style.fontSize);
}

/** A line height that was set for one line, on text that has wrapped. */
function crowdedLines(piece: Piece): Suspect[] {
  if (piece.kind !== 'text' || piece.rects.length < 2) return [];
  const { box } = piece;
  if (!(Number.parseFloat(box.style.lineHeight) < fontSizeOf(piece) * TIGHTEST_LEADING)) return [];
  const region = piece.shownInk
    .flatMap((line, index, lines) => lines.slice(index + 1, index + 2).map((next) => intersection(line, next)))
    .find((common) => depthOf(common) > SLACK);
  if (!region) return [];
  return [
    {
      key: keyOf('collision', box),
      site: box,
      rule: 'collision',
      doubt: 'none',
      depth: depthOf(region),
      subject: piece,
      named: [box],
      culprits: [box],
      proof: 'painted',
      region,
      describe: () => `the lines of ${nameOf(piece)} are printed over each other.`,
    },
  ];
}
