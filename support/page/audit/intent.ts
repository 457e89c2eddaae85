// Signs that an overlap or a clip is what the author wanted.

import { cached } from '../../host/maps.js';
import { areaOf, intersection } from '../../image/geometry.js';
import { TOP_LAYER } from '../dom/tree.js';
import { type Box, hasBackground, isOutOfFlow, lineageOf } from './layout.js';

/** Whether a word of the element's id, classes or tag, as in `mainNav` or `dropdown-menu`, is one of `words`. */
export function namedLike(words: string): (box: Box) => boolean {
  const pattern = new RegExp(`(?<![a-z])(?:${words})s?(?![a-z])`);
  return ({ element }) => {
    const names = `${element.localName} ${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`;
    return pattern.test(names.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());
  };
}

const POPUP_ROLES = 'dialog, [role$=dialog], [role=menu], [role=listbox], [role=tooltip], [aria-modal=true]';
const hasPopupName = namedLike(
  'drop-?down|sub-?menu|pop-?up|popover|popper|tooltip|modal|dialog|toast|snackbar|lightbox|flyout|drawer|off-?canvas|overlay|backdrop|(?:date)?picker|autocomplete|suggestion',
);
const hasBadgeName = namedLike('badge|ribbon|sticker|stamp|counter|indicator');

function remembered<T>(compute: (box: Box) => T): (box: Box) => T {
  const known = new WeakMap<Box, T>();
  return (box) => cached(known, box, () => compute(box));
}

/** A menu, a dialog or a tip: it is there to lie over the page. */
export function isPopup(box: Box): boolean {
  if (!isOutOfFlow(box)) return false;
  if (box.element.matches(`${TOP_LAYER}, ${POPUP_ROLES}`) || hasPopupName(box)) return true;
  if (box.position === 'fixed' || !panelOf(box)) return false;
  const hangsFrom = (host?: Box): boolean =>
    !!host && areaOf(host.rect) > 0 && areaOf(intersection(host.rect, box.rect)) < areaOf(box.rect) / 4;
  const isBackdrop = (sibling: Box): boolean =>
    sibling.position === 'fixed' && sibling.isPainted && areaOf(sibling.rect) >= 0.9 * innerWidth * innerHeight;
  return hangsFrom(box.anchor) || hangsFrom(box.parent) || (box.parent?.children.some(isBackdrop) ?? false);
}

/** It looks like a popup, but so does a sidebar that is positioned beside the text. */
function isRaised(box: Box): boolean {
  const style = box.position === 'absolute' && box.style.zIndex !== 'auto' && panelOf(box)?.style;
  return !!style && (style.boxShadow !== 'none' || style.borderWidth !== '0px');
}

/** The box or the child that fills it, if that has a background and holds text. */
function panelOf(box: Box): Box | undefined {
  const face = [box, ...box.children].find(
    ({ style, rect }) => hasBackground(style) && areaOf(rect) >= 0.7 * areaOf(box.rect),
  );
  return face && !face.element.matches('a, button') && /\S/.test(face.element.textContent) ? face : undefined;
}

/** The nearest box, itself included, that floats over the page or stays put while the page scrolls. */
export const layerOf: (box: Box) => Box | undefined = remembered((box) => {
  const isStuck = box.position === 'sticky' && (scrollY > 0 || box.style.bottom !== 'auto' || isScrolled(box));
  return box.position === 'fixed' || isStuck || isPopup(box) || isRaised(box) ? box : box.parent && layerOf(box.parent);
});

function isScrolled({ anchor }: Box): boolean {
  const scroller = anchor?.scroller?.element;
  return scroller !== undefined && (scroller.scrollTop !== 0 || scroller.scrollLeft !== 0);
}

/** Put somewhere other than where the flow would have it. A grid row's two gutters do not count. */
export const isShifted: (box: Box) => boolean = remembered((box) => {
  const { style, position } = box;
  if (isOutOfFlow(box) || style.translate !== 'none' || style.rotate !== 'none') return true;
  if (style.transform !== 'none' && !new DOMMatrix(style.transform).isIdentity) return true;
  if (position === 'relative' && (Number.parseFloat(style.top) || Number.parseFloat(style.left))) return true;
  const isGutter = !box.isPainted && style.marginLeft === style.marginRight;
  const margins = [style.marginTop, style.marginBottom, ...(isGutter ? [] : [style.marginLeft, style.marginRight])];
  return margins.some((margin) => Number.parseFloat(margin) < -1);
});

export function isTurned({ style }: Box): boolean {
  return style.rotate !== 'none' || (style.transform !== 'none' && Math.abs(new DOMMatrix(style.transform).b) > 0.01);
}

/** A count, a dot, a close button or a ribbon, pinned to something. */
export function isBadge(box: Box): boolean {
  const { width, height } = box.rect;
  if (!isShifted(box)) return false;
  return hasBadgeName(box) || (box.isPainted && isTurned(box)) || (isOutOfFlow(box) && width <= 44 && height <= 36);
}

/** As an avatar is, in a pile of them. */
export function isSmallDisc({ rect: { width, height }, style }: Box): boolean {
  return Math.abs(width - height) <= 1 && width <= 64 && Number.parseFloat(style.borderRadius) >= width / 2;
}

const hasCarouselName = namedLike(
  'carousel|(?:flex|bx|nivo)?slider|slide|slideshow|slick|swiper|flickity|splide|glide|embla|marquee|ticker',
);

export function isCarousel(box: Box): boolean {
  return hasCarouselName(box) || box.element.matches('[aria-roledescription=carousel], [aria-roledescription=slide]');
}

/** A script scrolls it, behind `overflow: hidden`. */
export const hasScrollerName = namedLike('scroll(?:er|bar|able|box)?|ps|simplebar|leaflet|mapboxgl|gm-style');

/** An endless animation moves it, as in a ticker, so it is only passing by. */
export function isPassing(box: Box, end: Box): boolean {
  return lineageOf(box, end).some(
    ({ style }) => style.animationName !== 'none' && /infinite/.test(style.animationIterationCount),
  );
}
