import { allElements, focusedElement } from '../dom/tree.js';
import { overlay } from './display.js';
import { currentTargets } from './holes.js';
import { signal } from './signal.js';
import type { Choice } from './types.js';

let focusBeforeCard: Element | null = null;

/** The page gets its focus back, so that using the card changes nothing in it. */
export function choose(button: Element | null | undefined): void {
  if (!button) return;
  if (overlay?.root.activeElement) (focusBeforeCard as HTMLElement | null)?.focus({ preventScroll: true });
  (overlay?.root.activeElement as HTMLElement | null)?.blur();
  signal({ type: 'chose', choice: (button as HTMLButtonElement).value as Choice });
}

/** Tab goes round the controls in the holes and the card's buttons. */
export function tab(backwards: boolean, spansFrames: boolean): void {
  const stops = tabStops(backwards);
  const at = stops.indexOf((overlay?.root.activeElement ?? focusedElement()) as HTMLElement);
  const next = stops[at + 1];
  if (spansFrames && (at < 0 || !next)) signal({ type: 'tabbedOut', backwards });
  else focusOn(next ?? stops[0]);
}

export function tabInto(backwards: boolean): void {
  focusOn(tabStops(backwards)[0]);
}

function focusOn(stop: HTMLElement | undefined): void {
  if (focusedElement() !== overlay?.host) focusBeforeCard = focusedElement();
  stop?.focus({ focusVisible: true } as FocusOptions);
}

function tabStops(backwards: boolean): HTMLElement[] {
  const controls = currentTargets()
    .flatMap((target) => [(target as HTMLLabelElement).control ?? target, ...allElements(target)] as HTMLElement[])
    .filter((element) => takesFocus(element) && !element.matches(':disabled') && element.checkVisibility());
  const stops = [...new Set([...controls, ...(overlay?.buttons ?? [])])];
  return backwards ? stops.reverse() : stops;
}

/** A target with `tabindex="-1"` is reached with arrow keys from a control that has no hole. */
function takesFocus(element: HTMLElement): boolean {
  if (element.matches('a:not([href], [tabindex])')) return false;
  const isRoving = element.hasAttribute('tabindex') && currentTargets().includes(element);
  return element.tabIndex >= 0 || isRoving || element.contentEditable === 'true';
}
