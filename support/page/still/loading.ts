import { overrideAttribute, overrideStyle, type Undo } from '../dom/override.js';
import { nextEvent } from './native.js';

const VIDEO_EVENTS = ['seeked', 'loadeddata', 'suspend', 'error', 'emptied'];

/** Brings forward what the browser would leave until it is near the viewport. */
export function loadEagerly(element: Element): Undo | undefined {
  if ((element instanceof HTMLImageElement || element instanceof HTMLIFrameElement) && element.loading === 'lazy') {
    return overrideAttribute(element, 'loading', 'eager');
  }
  // An element with no box has no style yet, and working one out is slow.
  if (!element.checkVisibility() || getComputedStyle(element).contentVisibility !== 'auto') return undefined;
  const { contain } = getComputedStyle(element);
  // `auto` implies this containment, so the layout stays what a reader gets.
  return overrideStyle(element, { 'content-visibility': 'visible', contain: contain === 'none' ? 'content' : contain });
}

/** With `font-display: optional` or `fallback`, a busy machine would decide which font is drawn. */
export function insistOnWebFonts(): Undo[] {
  const mayBeDropped = (display: string): boolean => display === 'optional' || display === 'fallback';
  if (![...document.fonts].some((face) => mayBeDropped(face.display))) return [];
  return [...document.styleSheets]
    .flatMap(fontFaceRules)
    .filter(({ style }) => mayBeDropped(style.getPropertyValue('font-display')))
    .map(({ style }) => {
      const original = style.getPropertyValue('font-display');
      style.setProperty('font-display', 'block');
      return () => style.setProperty('font-display', original);
    });
}

function fontFaceRules(parent: CSSStyleSheet | CSSGroupingRule): CSSFontFaceRule[] {
  try {
    return [...parent.cssRules].flatMap((rule) => {
      if (rule instanceof CSSImportRule) return rule.styleSheet ? fontFaceRules(rule.styleSheet) : [];
      if (rule instanceof CSSGroupingRule) return fontFaceRules(rule);
      return rule instanceof CSSFontFaceRule ? [rule] : [];
    });
  } catch {
    // Another origin's rules cannot be read.
    return [];
  }
}

/** Resolves when fonts, images and video frames can be drawn. Says whether it had to wait. */
export async function waitUntilDrawable(elements: Element[]): Promise<boolean> {
  const waits: Promise<unknown>[] = document.fonts.status === 'loading' ? [document.fonts.ready] : [];
  for (const element of elements) {
    if (element instanceof HTMLImageElement && !element.complete) waits.push(nextEvent(element, ['load', 'error']));
    if (element instanceof HTMLVideoElement && isFetchingFrame(element)) waits.push(nextEvent(element, VIDEO_EVENTS));
  }
  await Promise.all(waits);
  return waits.length > 0;
}

/** Nothing if it fails to load. */
export async function loadImage(src: string): Promise<HTMLImageElement | undefined> {
  const image = Object.assign(new Image(), { src });
  return (await nextEvent(image, ['load', 'error']))?.type === 'load' ? image : undefined;
}

function isFetchingFrame(video: HTMLVideoElement): boolean {
  const isLoading = video.networkState === video.NETWORK_LOADING && video.readyState < video.HAVE_CURRENT_DATA;
  return !video.error && !video.srcObject && (video.seeking || (isLoading && !video.currentSrc.startsWith('blob:')));
}
