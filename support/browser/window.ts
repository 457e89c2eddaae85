import type { Page } from 'playwright-core';
import { cached } from '../host/maps.js';
import { cdpOf } from './cdp.js';

const CLEAR_OF_POINTER = 20;
/** A view that is wholly outside its window gets one frame a second. */
const STRIP_ON_SHOW = 100;

/** It fails only when the page has already closed, which whoever uses the page next finds out. */
async function moveWindow(page: Page, topFor: (height: number) => number): Promise<void> {
  try {
    const cdp = await cdpOf(page);
    const { windowId, bounds } = await cdp.send('Browser.getWindowForTarget');
    const top = Math.max(CLEAR_OF_POINTER, topFor(bounds.height ?? 0));
    await cdp.send('Browser.setWindowBounds', { windowId, bounds: { left: CLEAR_OF_POINTER, top } });
  } catch {}
}

const parked = new WeakMap<Page, Promise<void>>();

/**
 * Headless Chromium has a pointer resting at the screen's top left, and at times tells the window there
 * that it is hovered. Moving the mouse does not move that pointer, so this moves the window.
 */
export function parkPointer(page: Page): Promise<void> {
  return cached(parked, page, () => moveWindow(page, () => 0));
}

/**
 * The headless shell draws every frame into a window that nobody sees, with the view offset by the window's position.
 * This leaves it a strip to draw. Captures are whole as ever. The page must not be resized afterwards.
 */
export function drawOnlyAStrip(page: Page): Promise<void> {
  return moveWindow(page, (height) => height - STRIP_ON_SHOW);
}
