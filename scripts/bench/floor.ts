import os from 'node:os';
import { cdpOf, screenshot } from '../../support/browser/cdp.js';
import { launchBrowser } from '../../support/browser/launch.js';
import type { BrowserPlan } from '../../support/browser/options.js';
import { corpus } from './corpus.js';

/** Milliseconds for Chromium just to load and draw the corpus in reused tabs: no waiting, no comparison. */
export async function timeFloor(plan: BrowserPlan, url: string): Promise<number> {
  const startedAt = performance.now();
  const browser = await launchBrowser(plan);
  const shots = corpus.widths.flatMap((width) => corpus.pages.map((path) => ({ path, width })));
  const drawShare = async (): Promise<void> => {
    const page = await browser.newPage({ baseURL: url });
    for (let shot = shots.shift(); shot; shot = shots.shift()) {
      if (page.viewportSize()?.width !== shot.width) await page.setViewportSize({ ...shot, height: corpus.height });
      await page.goto(shot.path);
      const { cssContentSize } = await (await cdpOf(page)).send('Page.getLayoutMetrics');
      await screenshot(page, cssContentSize, 1);
    }
  };
  await Promise.all(Array.from({ length: os.availableParallelism() + 1 }, drawShare));
  await browser.close();
  return performance.now() - startedAt;
}
