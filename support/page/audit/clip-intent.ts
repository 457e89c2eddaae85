import { areaOf, intersection } from '../../image/geometry.js';
import { pseudosOf } from '../dom/boxes.js';
import type { Loss } from './clipping.js';
import { hasScrollerName, isBadge, isCarousel, isPassing, isShifted, isTurned, layerOf, namedLike } from './intent.js';
import { type Box, isOutOfFlow, isPage, lineageOf } from './layout.js';
import { isSideways, overhang } from './pieces.js';
import type { Doubt } from './types.js';

/** A slide is at least this wide and tall. A row of smaller things is a menu. */
const SMALLEST_SLIDE = 60;
/** Type this large may be cropped for effect. */
const POSTER_TYPE = 64;

/** Nothing, when the loss is plainly meant or is of no interest. */
export function clipDoubt(loss: Loss): Doubt | undefined {
  const { piece, clip, isTotal, isOffScreen, scrolls } = loss;
  const isContent = piece.kind === 'text' || piece.kind === 'control';
  if (!isContent && !scrolls && !(isOffScreen && piece.kind === 'media')) return undefined;
  const path = lineageOf(piece.box, clip.owner);
  if (isAbridged(loss, path) || isPassing(piece.box, clip.owner)) return undefined;
  if (isPutAway(loss, path))
    return isContent && !layerOf(piece.box) && !isInCarousel(loss, path) ? 'if-continuous' : undefined;
  if (scrolls) return 'none';
  if (path.some((box) => isTurned(box) || (!isOffScreen && isBadge(box))) || isInCarousel(loss, path)) return undefined;
  if (!isPage(clip.owner) && !isOffScreen && [clip.owner, clip.owner.parent].some((box) => box && hasScrollerName(box)))
    return undefined;

  if (isTotal) return 'if-gradual';
  if (piece.kind === 'media') return path.some(isShifted) ? undefined : 'if-clean-wider';
  const isPoster = path.some(isShifted) && Number.parseFloat(piece.box.style.fontSize) >= POSTER_TYPE;
  if (isPoster) return 'if-gradual';
  return !isOffScreen && isSideways(loss.side) && [...path, clip.owner].some(isTrack) ? 'if-clean-wider' : 'none';
}

/** A closed drawer, a skip link, a caption that slides in, or text that an image stands in for. */
function isPutAway({ piece, clip, side, isTotal }: Loss, path: Box[]): boolean {
  if (isTotal && Math.abs(Number.parseFloat(piece.box.style.textIndent)) >= SMALLEST_SLIDE) return true;
  return path.some((box) => {
    if (!isShifted(box) || overhang(box.rect, clip.rect, side) <= 0) return false;
    const shown = areaOf(intersection(box.rect, clip.rect)) / areaOf(box.rect);
    const isMoved = isOutOfFlow(box) || box.style.transform !== 'none' || box.style.translate !== 'none';
    return (isMoved && shown < 0.02) || (box === layerOf(box) && shown < 0.3) || !(shown > 0 || side === 'right');
  });
}

const hasTeaserName = namedLike('collapsed|truncated?|clamp(?:ed)?|excerpt|teaser|read-?more|show-?more|expandable');
const OFFERS_MORE = /\b(?:more|expand|show all|see all|continue reading)\b/i;

/** The reader is told that there is more: by an ellipsis, a fade or a button. */
function isAbridged({ clip: { owner }, side, piece }: Loss, path: Box[]): boolean {
  if (!owner.parent) return false;
  const { style, element } = owner;
  if (isSideways(side)) {
    const isOwnLine = path.every(({ display }) => display.startsWith('inline')) && !/flex|grid/.test(owner.display);
    return (style.textOverflow !== 'clip' && isOwnLine && piece.kind === 'text') || style.maskImage !== 'none';
  }
  if (style.webkitLineClamp !== 'none' || style.maskImage !== 'none' || hasTeaserName(owner)) return true;
  const fades = [
    ...pseudosOf(element).map((pseudo) => getComputedStyle(element, pseudo)),
    ...owner.children.map((child) => child.style),
  ];
  if (fades.some(({ position, backgroundImage }) => position === 'absolute' && backgroundImage.includes('gradient')))
    return true;
  const next = element.nextElementSibling;
  const toggle = next?.matches('a, button, label') ? next : next?.querySelector(':scope > button:only-child');
  return !!toggle && (toggle.matches('[aria-expanded=false]') || OFFERS_MORE.test(toggle.textContent ?? ''));
}

function isInCarousel({ clip: { owner, rect }, side, isTotal, isOffScreen }: Loss, path: Box[]): boolean {
  if (!isSideways(side) && !isTotal) return false;
  const around = isOffScreen ? [] : lineageOf(owner).slice(0, 3);
  if ([...path, ...around].some((box) => !isPage(box) && isCarousel(box))) return true;
  return [...path, ...around.slice(0, 1)].filter(isTrack).some(({ style, children }) => {
    const fillsTheWindow = children.some((slide) => Math.abs(slide.rect.width - rect.width) <= 2);
    const hasArrows = around[1]?.children.some(({ element }) => element.matches('button'));
    return fillsTheWindow || hasArrows || style.transform !== 'none' || style.transitionDuration !== '0s';
  });
}

/** Equal panels in one line. */
function isTrack({ children, display }: Box): boolean {
  const slides = children.filter((child) => !isOutOfFlow(child)).map(({ rect }) => rect);
  const [first] = slides;
  if (!first || slides.length < 2 || display === 'table-row') return false;
  if (Math.min(first.width, first.height) < SMALLEST_SLIDE) return false;
  return slides.every(({ y, width }) => Math.abs(width - first.width) <= 2 && Math.abs(y - first.y) < first.height / 2);
}
