import { areaOf } from '../../image/geometry.js';
import { alphaOf, boxOf, linearMapOf } from '../dom/boxes.js';
import { isScrollable } from '../dom/scrolling.js';
import { shortSelector, uniqueSelector } from '../dom/selector.js';
import { lineageOf, paintedLineageOf } from '../dom/tree.js';
import type { Cause, CauseKind } from './types.js';

/** Below this, even black on white is too faint to notice. */
const LEAST_OPACITY = 0.06;

export function blame(kind: CauseKind, culprit: Element, verb: string, reason?: string, suffix = ''): Cause {
  const text = `${verb} ${shortSelector(culprit)}${suffix}${reason ? ` (${reason})` : ''}`;
  return { kind, text, selector: uniqueSelector(culprit), rect: boxOf(culprit) };
}

export function clipCause(clipper: Element): Cause {
  const { overflow, contain } = getComputedStyle(clipper);
  if (isScrollable(clipper)) return blame('scrolled', clipper, 'scrolled out of', `overflow: ${overflow}`);
  return blame(
    'clipped',
    clipper,
    'clipped by',
    overflow === 'visible' ? `contain: ${contain}` : `overflow: ${overflow}`,
  );
}

/** Names the positioned box that carries the cover too, since that is the one to move. */
export function coverCause(cover: Element, subject: Element, pseudo?: string): Cause {
  const shared = new Set(lineageOf(subject));
  const own = pseudo ? [] : lineageOf(cover).filter((member) => !shared.has(member));
  const isRaised = (member: Element): boolean =>
    getComputedStyle(member).position !== 'static' || getComputedStyle(member).zIndex !== 'auto';
  const carrier =
    (cover.id ? cover : own.find((member) => member.id && isRaised(member))) ?? own.find(isRaised) ?? cover;
  const { position, zIndex } = getComputedStyle(carrier, pseudo);
  const reasons = [position !== 'static' && `position: ${position}`, zIndex !== 'auto' && `z-index: ${zIndex}`];
  const named = carrier.id ? carrier : (own.find((member) => member.id) ?? carrier);
  const suffix = pseudo ?? (named === cover ? '' : ` in ${shortSelector(named)}`);
  return blame('covered', cover, 'covered by', reasons.filter(Boolean).join('; '), suffix);
}

/** A reason, in the styles alone, why nothing of the element would be drawn. */
export function absenceOf(element: Element): Cause | undefined {
  if (!element.isConnected) return { kind: 'not-rendered', text: 'it is not in the document' };
  const lineage = lineageOf(element);
  const painted = paintedLineageOf(element);
  const styleOf = getComputedStyle;

  const undisplayed = lineage.findLast((member) => styleOf(member).display === 'none');
  if (undisplayed) return blame('not-rendered', undisplayed, 'hidden by', 'display: none');
  const closed = lineage.findLast(
    (member, index) => member.matches('details:not([open])') && lineage[index - 1]?.matches(':not(summary)'),
  );
  if (closed && !element.checkVisibility()) return blame('not-rendered', closed, 'hidden by', 'closed');
  const skipping = lineage.findLast((member) => styleOf(member).contentVisibility === 'hidden');
  if (skipping) return blame('not-rendered', skipping, 'hidden by', 'content-visibility: hidden');
  const { visibility } = styleOf(element);
  if (visibility !== 'visible') {
    const source = lineage.find((_, index) => styleOf(lineage[index + 1] ?? element).visibility !== visibility);
    return blame('not-rendered', source ?? document.documentElement, 'hidden by', `visibility: ${visibility}`);
  }

  const opacityOf = (member: Element): number => Number(styleOf(member).opacity);
  if (painted.reduce((product, member) => product * opacityOf(member), 1) < LEAST_OPACITY) {
    const faintest = painted.reduce((a, b) => (opacityOf(b) <= opacityOf(a) ? b : a));
    return blame('transparent', faintest, 'made transparent by', `opacity: ${opacityOf(faintest)}`);
  }
  const determinantOf = (member: Element): number => {
    const { a, b, c, d } = linearMapOf(member);
    return a * d - b * c;
  };
  const flattened = painted.findLast((member) => Math.abs(determinantOf(member)) < 1e-4);
  if (flattened) return blame('not-rendered', flattened, 'scaled to nothing by');
  const turned = painted.find((member) => styleOf(member).backfaceVisibility === 'hidden' && determinantOf(member) < 0);
  if (turned && areaOf(boxOf(turned)) > 0)
    return blame('not-rendered', turned, 'turned away by', 'backface-visibility: hidden');
  return undefined;
}

/** Why an element that is rendered leaves no mark, even with nothing in its way. */
export function blanknessOf(element: Element): Cause {
  const style = getComputedStyle(element);
  const cut = ['clip', 'clip-path'].find((name) => !['auto', 'none'].includes(style.getPropertyValue(name)));
  if (cut) return blame('clipped', element, 'clipped by', `${cut}: ${style.getPropertyValue(cut)}`);
  const hasText = /\S/.test(element.textContent);
  if (hasText && style.overflow !== 'visible' && element.scrollHeight > element.clientHeight) return clipCause(element);
  const isClear = hasText && alphaOf(style.webkitTextFillColor) === 0;
  return { kind: 'blank', text: `it paints nothing${isClear ? ' (its text is transparent)' : ''}` };
}
