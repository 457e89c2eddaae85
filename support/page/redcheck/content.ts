import { digestOf } from '../layout/scrub.js';
import type { StyleRoot } from '../layout/sheets.js';

/** Covers what a script can do with a style that it has read: write markup, draw, or scroll. */
export function contentDigest(roots: StyleRoot[]): string {
  const parts = roots.flatMap((root) => [
    ...[...root.children].map(({ outerHTML }) => outerHTML),
    ...[...root.querySelectorAll('canvas')].map(drawingOf),
  ]);
  return digestOf([scrollX, scrollY, ...parts].join());
}

function drawingOf(canvas: HTMLCanvasElement): string {
  try {
    return canvas.toDataURL();
  } catch {
    // It holds another origin's image, so it may have changed for all that anyone can tell.
    return crypto.getRandomValues(new Uint32Array(1)).join();
  }
}
