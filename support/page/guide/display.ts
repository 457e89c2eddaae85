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

/** Draws the guide in the top document, and gives all the holes. With no card, it takes the guide away. */
export function show(card?: Card, frameHoles: Rect[] = [], frameOwners: Element[] = []): Rect[] {
  view = card && { card, frameHoles, frameOwners };
  return redraw();
}

export function redraw(): Rect[] {
  if (!view || withdrawals > 0) {
    overlay?.host.remove();
    return [];
  }
  const holes = [...ownHoles(HALO), ...view.frameHoles];
  // A document that is an image or SVG takes no HTML.
  if (!(document.documentElement instanceof HTMLElement)) return holes;
  overlay ??= new Overlay();
  overlay.draw(view.card, holes, [...currentTargets(), ...view.frameOwners]);
  return holes;
}

export function withdraw(): Undo {
  withdrawals++;
  redraw();
  return () => {
    withdrawals--;
    redraw();
  };
}
