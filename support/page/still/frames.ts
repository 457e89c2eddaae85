import { intersection, overlaps, type Rect } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { documentRect } from '../dom/rects.js';
import { uniqueSelector } from '../dom/selector.js';
import { isUnhidden } from '../dom/visibility.js';
import { bringIntoView, viewportArea } from './framing.js';
import type { ScrollStop } from './scrollers.js';

/** Anything smaller is a tracker or a helper, not content. */
const SMALLEST_FRAME = 10;

export interface FrameVisit {
  stop: ScrollStop;
  /** Chromium paints a frame from another origin only while some of it is in the viewport. */
  wasUnpainted: boolean;
}

/** Nothing for a frame that the shot does not show. */
export function openFrameVisit(frame: HTMLIFrameElement, area: Rect): { visit: FrameVisit; undos: Undo[] } | undefined {
  const isShown = (): boolean => {
    const { width, height } = intersection(documentRect(frame), area);
    return Math.min(width, height) >= SMALLEST_FRAME;
  };
  if (!isShown() || !isUnhidden(frame)) return undefined;
  const wasUnpainted = !frame.contentDocument && !overlaps(documentRect(frame), viewportArea());
  const undos = wasUnpainted ? bringIntoView(frame) : [];
  const offsets = [{ selector: uniqueSelector(frame), left: 0, top: 0 }];
  return { visit: { stop: { band: intersection(documentRect(frame), area), offsets }, wasUnpainted }, undos };
}
