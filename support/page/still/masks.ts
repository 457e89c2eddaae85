import { overrideStyle, type Undo } from '../dom/override.js';

/** Takes away what the element paints and nothing else: what covers it, and what lies behind, stay in the shot. */
export function hideMasked(element: Element): Undo {
  const hasBox = getComputedStyle(element).display !== 'contents';
  const restore = overrideStyle(element, hasBox ? { opacity: '0' } : { visibility: 'hidden' });
  return () => {
    restore();
    for (const animation of element.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  };
}
