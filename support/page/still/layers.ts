// Chromium draws some elements on layers of their own. A layer keeps the scale and the fraction of a pixel at
// which it was first drawn, so its pixels depend on which frames came before the shot.

import type { Undo } from '../dom/override.js';
import { type Declarations, force } from '../dom/restyle.js';
import { INVISIBLE_OUTLINE } from './marks.js';
import { realFrame } from './native.js';

/** Leaves each such layer out of one frame, so that it is drawn afresh in the next. */
export async function renewLayers(boxes: Element[]): Promise<Undo[]> {
  const layers = boxes.filter(mayKeepItsPast);
  if (layers.length === 0) return [];
  // Not `restyle`: a layer whose opacity is animated lives on.
  const show = force(layers.map((element) => ({ element, style: hidingStyle(element) })));
  await realFrame();
  show();
  return layers.filter(mayHaveStaleEdges).map(widen);
}

function mayKeepItsPast(element: Element): boolean {
  const { willChange, transform, backfaceVisibility, backdropFilter, position } = getComputedStyle(element);
  const isMadeToMove =
    willChange !== 'auto' ||
    (transform !== 'none' && !(element.computedStyleMap().get('transform') as CSSTransformValue).is2D);
  const isLayer = /fixed|sticky/.test(position) || backfaceVisibility === 'hidden' || backdropFilter !== 'none';
  return (isMadeToMove || (isLayer && isOffGrid(element))) && element.checkVisibility({ opacityProperty: true });
}

function isOffGrid(element: Element): boolean {
  const { x, y } = element.getBoundingClientRect();
  return !Number.isInteger(x) || !Number.isInteger(y);
}

/** A transparent layer lives on if it filters its backdrop, or expects a filter or a fade. */
function hidingStyle(element: Element): Declarations {
  const { willChange, backdropFilter } = getComputedStyle(element);
  const holdsFixedBoxes =
    backdropFilter !== 'none' || /transform|translate|scale|rotate|filter|perspective/.test(willChange);
  return { opacity: '0', 'backdrop-filter': 'none', 'will-change': holdsFixedBoxes ? 'transform' : 'auto' };
}

/** The far edges of an opaque, unscaled layer that is off the pixel grid show what its memory held before. */
function mayHaveStaleEdges(element: Element): boolean {
  const isUnscaled = Math.abs(element.getBoundingClientRect().width - (element as HTMLElement).offsetWidth) < 1;
  return isUnscaled && isOffGrid(element) && getComputedStyle(element).outlineStyle === 'none';
}

/** A layer with a clear margin is not opaque. */
function widen(element: Element): Undo {
  const animation = element.animate({ outline: INVISIBLE_OUTLINE, outlineOffset: '0' }, { fill: 'forwards' });
  return () => animation.cancel();
}
