/** It has a box, and neither `opacity` nor `visibility` hides it. It may still be covered or clipped. */
export function isUnhidden(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}
