import type { ElementHandle, Page } from 'playwright-core';
import { serveFolder } from '../../support/app/static-server.js';
import { launchBrowser, planBrowser } from '../../support/browser/launch.js';
import { loadConfig } from '../../support/config/load.js';
import { copyCorpus, corpus } from './corpus.js';
import { REPO } from './project.js';

export async function withPage<T>(use: (page: Page) => Promise<T>, baseURL?: string): Promise<T> {
  const config = { ...(await loadConfig(REPO)), offline: true };
  await using browser = await launchBrowser(planBrowser(config, { headed: false, slowMo: 0 }));
  return await use(await browser.newPage({ baseURL, viewport: { width: 1280, height: corpus.height } }));
}

export async function withCorpus<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const server = await serveFolder(copyCorpus());
  try {
    return await withPage(use, server.url);
  } finally {
    await server.stop();
  }
}

/**
 * Up to `amount` elements, evenly spread, that are plainly on show by tests that share nothing with the
 * measurement: each holds text or is an image or a control, holds its content, fits the viewport and every
 * clip, is clear of fixed boxes, and takes the hit at 25 points.
 */
export async function plainlyOnShow(page: Page, amount: number): Promise<ElementHandle[]> {
  const list = await page.evaluateHandle((most) => {
    const all = [...document.body.querySelectorAll('*')];
    const floating = all.filter((element) => getComputedStyle(element).position === 'fixed');
    const found = all.filter((element) => {
      const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
      const overflows =
        element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
      const isOverlapped = floating.some((other) => {
        const box = other.getBoundingClientRect();
        return !other.contains(element) && box.left < right && box.right > left && box.top < bottom && box.bottom > top;
      });
      const isDrawn = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      const hasContent = element.textContent.trim() || element.matches('img, input, select, textarea');
      if (!isDrawn || !hasContent || overflows || isOverlapped || width < 4 || height < 4) return false;
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return false;
      for (let parent = element.parentElement; parent && parent !== document.body; parent = parent.parentElement) {
        const box = parent.getBoundingClientRect();
        const isCut = left < box.left || top < box.top || right > box.right || bottom > box.bottom;
        if (isCut && getComputedStyle(parent).overflow !== 'visible') return false;
      }
      const steps = [0.1, 0.3, 0.5, 0.7, 0.9];
      return steps.every((x) =>
        steps.every((y) => element.contains(document.elementFromPoint(left + x * width, top + y * height))),
      );
    });
    const size = Math.min(most, found.length);
    return Array.from({ length: size }, (_, index) => found[Math.floor(((index + 0.5) * found.length) / size)]);
  }, amount);
  return [...(await list.getProperties()).values()].flatMap((handle) => handle.asElement() ?? []);
}
