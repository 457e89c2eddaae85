import type { Rect } from '../../image/geometry.js';
import { boxOf } from '../dom/boxes.js';
import { overlay, redraw, show } from './display.js';
import { AT_REST, listen, setGate } from './gate.js';
import { HALO, ownHoles, setTargets } from './holes.js';
import { signal } from './signal.js';
import type { GateState } from './types.js';

export { show, withdraw } from './display.js';
export { throughFrame } from './holes.js';
export { tabInto } from './keyboard.js';

let appEvents: string[] = [];

function report(event: Event): void {
  signal({ type: 'event', name: event.type, detail: plain((event as CustomEvent).detail) });
}

/** A detail may hold nodes or cycles, which must not cost the event itself. */
function plain(detail: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(detail));
  } catch {
    return undefined;
  }
}

function connect(method: 'addEventListener' | 'removeEventListener'): void {
  listen(method);
  for (const type of appEvents) window[method](type, report, true);
  for (const type of ['scroll', 'resize', 'toggle']) window[method](type, redraw, true);
}

/** Runs before the page's own scripts, so that its listeners come first. The gate starts closed. */
export function install(events: string[]): void {
  appEvents = events;
  connect('addEventListener');
  addEventListener('DOMContentLoaded', () => signal({ type: 'loaded' }));
}

export function uninstall(): void {
  connect('removeEventListener');
  show();
}

/** Gives this document's holes. */
export function aim(gate: GateState, targets: Element[]): Rect[] {
  connect('addEventListener');
  setTargets(targets);
  setGate(gate);
  return ownHoles(HALO);
}

/** For a document that no longer holds a target. */
export function rest(): void {
  aim(AT_REST, []);
  show();
}

/** What is on show, for a driver that sends input from outside the browser. */
export function layout(): { text: string; card: Rect; buttons: Record<string, Rect> } | undefined {
  if (!overlay?.host.isConnected) return undefined;
  const buttons = Object.fromEntries(overlay.buttons.map((button) => [button.value, boxOf(button)]));
  return { text: overlay.panel.textContent, card: boxOf(overlay.panel), buttons };
}
