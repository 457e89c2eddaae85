import type { BrowserContext, Page } from 'playwright-core';
import { cdpOf } from '../browser/cdp.js';
import { pageModule } from '../browser/inject.js';
import { requestLogOf } from './requests.js';

export const still = pageModule<typeof import('../page/still/index.js')>('still');

/**
 * Lets later shots fast-forward the context's pages and wait for their requests.
 * With `startDate`, each page also starts at that date with a held clock and a seeded `Math.random`.
 */
export async function prepareContext(context: BrowserContext, startDate?: Date): Promise<void> {
  context.on('page', (page) => {
    requestLogOf(page);
    void parkPointer(page);
  });
  await context.addInitScript(still.initScript('prepare', startDate?.getTime() ?? null));
}

const parked = new WeakMap<Page, Promise<unknown>>();

/**
 * Headless Chromium has a pointer resting at the screen's top left, and at times tells the window there
 * that it is hovered. Moving the mouse does not move that pointer, so this moves the window.
 */
export async function parkPointer(page: Page): Promise<void> {
  const moveWindow = async (): Promise<void> => {
    const cdp = await cdpOf(page);
    const { windowId } = await cdp.send('Browser.getWindowForTarget');
    await cdp.send('Browser.setWindowBounds', { windowId, bounds: { left: 20, top: 20 } });
  };
  // It fails only when the page has already closed.
  if (!parked.has(page))
    parked.set(
      page,
      moveWindow().catch(() => {}),
    );
  await parked.get(page);
}
