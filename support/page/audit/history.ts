// For pages whose scripts remember a resize, as when one folds a sidebar away and never brings it back.
import { measureLayout } from './layout.js';

/** When more of the boxes than this are elsewhere, the layout has changed, and not only a slide or a ticker. */
const MOST_MOVED = 0.3;

let marked = new Map<Element, string>();

function spans(): Map<Element, string> {
  return new Map(
    measureLayout().map(({ element, rect }) => [element, `${Math.round(rect.x)} ${Math.round(rect.width)}`]),
  );
}

export function markLayout(): void {
  marked = spans();
}

export function isAsMarked(): boolean {
  const now = spans();
  return [...marked].filter(([element, span]) => now.get(element) !== span).length <= MOST_MOVED * marked.size;
}
