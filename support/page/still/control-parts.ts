import { adoptRules } from '../dom/restyle.js';

/** For each pseudo-element that is inside the browser's own shadow tree, the controls that have it. */
const CONTROL_PARTS = {
  '::placeholder': '[placeholder]',
  '::file-selector-button': 'input[type=file]',
  '::details-content': 'details',
  '::-webkit-slider-thumb': 'input[type=range]',
  '::-webkit-progress-value': 'progress',
};

/** No script can list the transitions of a control's parts. Switching them off for an instant ends them. */
export function finishControlTransitions(boxes: Element[]): void {
  const anyControl = Object.values(CONTROL_PARTS).join();
  const controls = boxes.filter((box) => box.matches(anyControl));
  const mayBeMoving = ([part, owner]: [string, string]): boolean =>
    controls.some(
      (control) =>
        control.matches(owner) &&
        // Nor can one read the style of these.
        (part.startsWith('::-webkit-') || /[1-9]/.test(getComputedStyle(control, part).transitionDuration)),
    );
  const rules = Object.entries(CONTROL_PARTS)
    .filter(mayBeMoving)
    .map(([part]) => `@layer { ${part} { transition: none !important } }`);
  if (rules.length === 0) return;
  const undo = adoptRules(
    [...new Set(controls.map((control) => control.getRootNode() as Document | ShadowRoot))],
    rules.join(''),
  );
  document.documentElement.getBoundingClientRect();
  undo();
}
