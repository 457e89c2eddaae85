// Input is held off by listeners, not by a shield: a shield would end the hover that keeps a menu open.
import { holds } from '../../image/geometry.js';
import { shortSelector } from '../dom/selector.js';
import { focusedElement, lineageOf } from '../dom/tree.js';
import { overlay } from './display.js';
import { currentTargets, isInHole, ownHoles } from './holes.js';
import { choose, tab } from './keyboard.js';
import { signal } from './signal.js';
import type { GateState } from './types.js';

/** Says whether the page gets the event. */
type Rule = (event: never) => boolean;

const MODIFIERS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/;

export const AT_REST: GateState = { operator: 'person', isOpen: false, spansFrames: true };

let state = AT_REST;
let hasMoved = false;
let hasPassed = false;
/** A press that began in a hole is let through to its end, wherever the pointer or the hole goes. */
let isPressAdmitted = false;
const admittedKeys = new Set<string>();

export function setGate(next: GateState): void {
  state = next;
  if (!state.isOpen) hasMoved = hasPassed = false;
}

function isOnCard(event: Event): boolean {
  return overlay !== undefined && event.composedPath()[0] === overlay.host;
}

function isOverHole({ clientX, clientY }: MouseEvent): boolean {
  return state.isOpen && ownHoles().some((hole) => holds(hole, clientX, clientY));
}

/** A click on a canvas leaves the focus on something around it. */
function isFocusInHole(): boolean {
  const focused = focusedElement();
  if (!focused || !state.isOpen) return false;
  return isInHole(focused) || (hasPassed && currentTargets().some((target) => lineageOf(target).includes(focused)));
}

function notePassage(): void {
  hasPassed = true;
  signal({ type: 'passed', isMove: false });
}

function admit(isInside: boolean, what: string, event: Event): boolean {
  const receiver = event.composedPath()[0] as Element;
  if (isInside) notePassage();
  else signal({ type: 'missed', what: `${what} ${shortSelector(receiver)}` });
  return isInside;
}

function press(event: PointerEvent): boolean {
  isPressAdmitted = !isOnCard(event) && admit(isOverHole(event), 'a click on', event);
  return isPressAdmitted;
}

function click(event: PointerEvent): boolean {
  const isByKey = event.detail === 0;
  if (!isOnCard(event)) return isByKey || isPressAdmitted;
  const part = isByKey ? overlay?.root.activeElement : overlay?.root.elementFromPoint(event.clientX, event.clientY);
  choose(part?.closest('button'));
  return false;
}

function move(event: MouseEvent): boolean {
  if (hasMoved || !isOverHole(event)) return true;
  hasMoved = true;
  signal({ type: 'passed', isMove: true });
  return true;
}

/** A person must be able to bring back a target that has scrolled away. */
function wheel(event: WheelEvent): boolean {
  if (isOverHole(event)) return admit(true, '', event);
  return isOnCard(event) || (state.isOpen && (state.spansFrames || ownHoles().length < currentTargets().length));
}

function keyDown(event: KeyboardEvent): boolean {
  if (state.operator === 'person' && isForGuide(event)) return false;
  const isAdmitted = MODIFIERS.test(event.key) || admit(isFocusInHole(), 'a key press in', event);
  if (isAdmitted) admittedKeys.add(event.code);
  return isAdmitted;
}

function isForGuide(event: KeyboardEvent): boolean {
  const { key, shiftKey, repeat } = event;
  if (key === 'Escape') signal({ type: 'chose', choice: 'finish' });
  else if (key === 'Tab') tab(shiftKey, state.spansFrames);
  else if (isOnCard(event)) choose(!repeat && /^(Enter| )$/.test(key) ? overlay?.root.activeElement : null);
  else if (key !== 'Enter' || isFocusInHole()) return false;
  else if (!repeat) signal({ type: 'chose', choice: 'first' });
  return true;
}

function entry(event: Event): boolean {
  return admit(isFocusInHole(), 'typing in', event);
}

/** A focus trap or a menu must not learn that the focus is on the card. */
function isNotAboutCard(event: FocusEvent): boolean {
  return !isOnCard(event) && (!overlay || event.relatedTarget !== overlay.host);
}

const each = (types: string, rule: Rule): [string, Rule][] => types.split(' ').map((type) => [type, rule]);
const RULES = new Map<string, Rule>([
  ['pointerdown', press],
  ...each('mousedown pointerup mouseup touchstart touchend dblclick auxclick', () => isPressAdmitted),
  ['contextmenu', () => isPressAdmitted || isFocusInHole()],
  ['click', click],
  ['pointermove', move],
  ['wheel', wheel],
  ['drop', (event: DragEvent) => admit(isOverHole(event), 'a drop on', event)],
  ['keydown', keyDown],
  ['keyup', (event: KeyboardEvent) => admittedKeys.delete(event.code)],
  ...each('beforeinput paste cut', entry),
  ...each('focus blur focusin focusout beforetoggle toggle', isNotAboutCard),
]);

/** A cancelled `pointerdown` would take away the `mousedown` whose default moves the focus. */
const LEFT_UNCANCELLED = /^(pointerdown|beforetoggle|touch.*)$/;

function filter(event: Event): void {
  if (!event.isTrusted || RULES.get(event.type)?.(event as never)) return;
  event.stopImmediatePropagation();
  if (!LEFT_UNCANCELLED.test(event.type)) event.preventDefault();
}

/** Playwright fills a select, a slider or a date by script, and focuses by script too. */
function noteScriptedInput(event: Event): void {
  const [receiver] = event.composedPath();
  if (state.isOpen && receiver instanceof Element && isInHole(receiver))
    signal({ type: 'passed', isMove: event.type === 'focusin' });
}

/** Adding a listener twice does nothing, and `document.open` removes them all. */
export function listen(method: 'addEventListener' | 'removeEventListener'): void {
  for (const type of RULES.keys()) window[method](type, filter, { capture: true, passive: false });
  for (const type of ['input', 'focusin']) window[method](type, noteScriptedInput, true);
}
