import { parentOf } from '../dom/tree.js';

/** Gives an element's path of positions, as in `0/1/4/`. It remembers them, so use it for one state of the page. */
export function placeFinder(): (element: Element) => string {
  const places = new Map<Element, string>();
  const placeOf = (element: Element): string => {
    if (!places.has(element)) {
      const parent = parentOf(element);
      const above = parent ? placeOf(parent) : '';
      const siblings = [...(element.parentNode?.children ?? [element])];
      for (const [index, sibling] of siblings.entries()) places.set(sibling, `${above}${index}/`);
    }
    return places.get(element) ?? '';
  };
  return placeOf;
}
