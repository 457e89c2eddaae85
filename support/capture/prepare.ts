import type { BrowserContext } from 'playwright-core';
import { pageModule } from '../browser/inject.js';
import { parkPointer } from '../browser/window.js';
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
