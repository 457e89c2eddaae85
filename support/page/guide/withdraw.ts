import type { Undo } from '../dom/override.js';

/** Takes a walk's guide out of this document, if there is one. It is for the other bundles. */
export function withdrawGuide(): Undo | undefined {
  return Reflect.get(globalThis, Symbol.for('paintproof.guide'))?.withdraw();
}
