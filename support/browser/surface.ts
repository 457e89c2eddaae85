import type { Page } from 'playwright-core';
import type { Size } from '../image/geometry.js';
import { cdpOf } from './cdp.js';
import { deviceScaleOf } from './device.js';

/**
 * A capture that has to resize the tab's surface takes a frame longer, so this sizes it for the whole document
 * while `use` gets ready. The page's viewport stays as it is. `use` must wait for `enlarged` before it captures.
 */
export async function withWholeSurface<T>(
  page: Page,
  mostHeight: number,
  use: (enlarged?: Promise<unknown>) => Promise<T>,
): Promise<T> {
  const viewport = page.viewportSize();
  // Without an emulated viewport, the page would follow its surface.
  if (!viewport) return use();
  const cdp = await cdpOf(page);
  const resize = ({ width, height }: Size, scale: number): Promise<unknown> =>
    cdp.send('Emulation.setVisibleSize', { width: Math.round(width * scale), height: Math.round(height * scale) });
  const enlarge = async (): Promise<unknown> => {
    const scale = await deviceScaleOf(page, cdp);
    const { width, height } = (await cdp.send('Page.getLayoutMetrics')).cssContentSize;
    return resize({ width, height: Math.min(height, mostHeight) }, scale);
  };
  // It fails on a page that is navigating or has closed, and never ends on one that is stuck.
  const enlarged = enlarge().catch(() => {});
  try {
    return await use(enlarged);
  } finally {
    enlarged.then(() => resize(viewport, 1)).catch(() => {});
  }
}
