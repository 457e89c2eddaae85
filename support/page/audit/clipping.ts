import { areaOf, boundsOf, type Rect } from '../../image/geometry.js';
import { scrollableAxes, viewportScroller } from '../dom/scrolling.js';
import { shortSelector } from '../dom/selector.js';
import { clipDoubt } from './clip-intent.js';
import { isShifted } from './intent.js';
import { type Box, type Clip, isPage, lineageOf, scrollsThePage, within } from './layout.js';
import { beyond, isSideways, overhang, type Piece, SIDES } from './pieces.js';
import { keyOf, nameOf, px, SLACK, type Suspect, wholeOf } from './suspect.js';
import type { Side } from './types.js';

/** The part of a piece that lies past one side of a clip. */
export interface Loss {
  piece: Piece;
  clip: Clip;
  side: Side;
  region: Rect;
  depth: number;
  /** Nothing of the piece is left. */
  isTotal: boolean;
  /** The edge is the side of the viewport. */
  isOffScreen: boolean;
  /** The page scrolls sideways to it. */
  scrolls: boolean;
}

/** What is cut off, and what runs off the screen. */
export function clippings(pieces: Piece[]): Suspect[] {
  const scrollingSide = sideThatScrolls();
  return pieces.flatMap((piece) => {
    const whole = boundsOf(piece.rects);
    return SIDES.flatMap((side) => {
      if (overhang(whole, piece.bounds, side) <= SLACK && areaOf(piece.bounds) > 0) return [];
      const loss = lossOf(piece, side, scrollingSide);
      const doubt = loss && clipDoubt(loss);
      if (!doubt) return [];
      const { depth, region } = loss;
      return {
        ...(loss.isOffScreen ? offScreen(loss) : cutOff(loss)),
        doubt,
        depth,
        subject: piece,
        ...proofOf(loss),
        region,
        side,
      };
    });
  });
}

function proofOf({ piece, clip, side, scrolls, isTotal }: Loss): Pick<Suspect, 'proof' | 'probe'> {
  if (scrolls) return { proof: 'painted' };
  if (isTotal) return { proof: 'absent' };
  // The layout knows where letters are, so it remains to show that a reader sees the rest of them.
  if (piece.kind === 'text') return { proof: 'painted', probe: boundsOf(piece.shownInk) };
  // A screenshot reaches past a viewport that does not scroll.
  return { proof: !clip.owner.parent && side === 'right' && !isFixed(piece.box) ? 'painted' : 'sliced' };
}

function isFixed(box: Box): boolean {
  return lineageOf(box).some(({ anchor, parent }) => parent && !anchor);
}

function sideThatScrolls(): Side | undefined {
  const root = document.documentElement;
  const styles = [root, document.body ?? root].map((element) => getComputedStyle(element));
  const overflow = styles.find(({ overflow }) => overflow !== 'visible')?.overflowX ?? 'auto';
  if (/hidden|clip/.test(overflow) || viewportScroller().scrollWidth <= root.clientWidth) return undefined;
  return styles[1]?.direction === 'rtl' ? 'left' : 'right';
}

function lossOf(piece: Piece, side: Side, scrollingSide: Side | undefined): Loss | undefined {
  const cuts = (rect: Rect, clip: Clip): boolean => overhang(rect, clip.rect, side) > SLACK;
  const isCut = (rects: Rect[], clip: Clip): boolean => rects.some((rect) => cuts(rect, clip));
  const clip = piece.clips.find((candidate) => isCut(piece.rects, candidate) && isCut(piece.ink, candidate));
  if (!clip) return undefined;
  const isViewport = !clip.owner.parent;
  const inner = piece.clips.slice(0, piece.clips.indexOf(clip));
  const lost = piece.ink.map((rect) => within(inner, rect)).filter((rect) => areaOf(rect) > 0 && cuts(rect, clip));
  if (lost.length === 0) return undefined;
  const region = beyond(boundsOf(lost), clip.rect, side);
  return {
    piece,
    clip,
    side,
    region,
    depth: isSideways(side) ? region.width : region.height,
    isTotal: piece.shownInk.length === 0,
    isOffScreen: isSideways(side) && (isViewport || wrapsThePage(clip, side)),
    scrolls: isViewport && side === scrollingSide && !isFixed(piece.box),
  };
}

/** Many sites put `overflow-x: hidden` on a wrapper around everything. */
function wrapsThePage({ owner, rect }: Clip, side: Side): boolean {
  const viewport = { x: 0, y: 0, width: document.documentElement.clientWidth, height: innerHeight };
  const isTall = owner.rect.height >= 0.8 * viewportScroller().scrollHeight;
  return scrollsThePage(owner) || (isTall && Math.abs(overhang(rect, viewport, side)) <= 1);
}

type Wording = Pick<Suspect, 'key' | 'site' | 'rule' | 'other' | 'named' | 'culprits' | 'describe'>;

function offScreen({ piece, clip, side, depth, scrolls }: Loss): Wording {
  const culprit = outermostPast(piece.box, clip, side, depth);
  const result =
    scrolls || (side === 'right' && scrollableAxes(clip.owner.element).x)
      ? 'so the page scrolls sideways'
      : 'where nobody can scroll to it';
  return {
    key: keyOf('off-screen', culprit),
    site: culprit,
    rule: 'off-screen',
    named: [...new Set([culprit, piece.box])],
    culprits: [culprit],
    describe: () =>
      `${nameOf(culprit === piece.box ? piece : wholeOf(culprit))} runs ${px(depth)} past the ${side} of the viewport, ${result}.`,
  };
}

/** The ancestor that takes the piece along. A grid row's gutter, which hangs out further than its content, is none. */
function outermostPast(box: Box, clip: Clip, side: Side, depth: number): Box {
  const carriers = lineageOf(box, clip.owner).filter(
    (member) =>
      !isPage(member) &&
      overhang(member.rect, clip.rect, side) >= depth - 1 &&
      (member.isPainted || isShifted(member) || Number.parseFloat(member.style.marginRight) >= 0),
  );
  return carriers.at(-1) ?? box;
}

function cutOff({ piece, clip, side, depth, isTotal }: Loss): Wording {
  const { owner } = clip;
  const container = !owner.parent ? 'the viewport' : owner === piece.box ? 'its own box' : shortSelector(owner.element);
  const extent = isTotal ? 'is hidden past' : `is cut off by ${px(depth)} at`;
  const site = owner.parent ? owner : piece.box;
  return {
    key: keyOf('cut-off', site),
    site,
    rule: 'cut-off',
    other: owner.parent && wholeOf(owner),
    named: [...new Set(owner.parent ? [piece.box, owner] : [piece.box])],
    culprits: [piece.box],
    describe: () => `${nameOf(piece)} ${extent} the ${side} of ${container}.`,
  };
}
