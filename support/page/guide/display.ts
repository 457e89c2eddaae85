import type { Rect } from '../../image/geometry.js';
import type { Undo } from '../dom/override.js';
import { currentTargets, HALO, ownHoles } from './holes.js';
import { Overlay } from './overlay.js';
import type { Card } from './types.js';

interface View {
  card: Card;
  frameHoles: Rect[];
  frameOwners: Element[];
}

let view: View | undefined;
let withdrawals = 0;
export let overlay: Overlay | undefined;

/** Draws the guide in the top document. With no card, it takes the guide away. */
export function show(card?: Card, frameHoles: Rect[] = [], frameOwners: Element[] = []): void {
  view = card && { card, frameHoles, frameOwners };
  redraw();
}

export function redraw(): void {
  if (!view || withdrawals > 0) {
    overlay?.host.remove();
    return;
  }
  // A document that is an image or SVG takes no HTML.
  if (!(document.documentElement instanceof HTMLElement)) return;
  overlay ??= new Overlay();
  overlay.draw(view.card, [...ownHoles(HALO), ...view.frameHoles], [...currentTargets(), ...view.frameOwners]);
}

export function withdraw(): Undo {
  withdrawals++;
  redraw();
  return () => {
    withdrawals--;
    redraw();
  };
}
