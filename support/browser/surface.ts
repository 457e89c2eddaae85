// A capture that has to resize the tab's surface takes a frame longer. The page's viewport is no part of that size.
import type { Page } from 'playwright-core';
import type { Size } from '../image/geometry.js';
import { cdpOf } from './cdp.js';
import { deviceScaleOf } from './device.js';

/** Keeps the surface at a size in image pixels while `use` runs, which must wait for `sized` before it captures. */
export async function withSurface<T>(
  page: Page,
  sizeAt: (deviceScale: number) => Size | Promise<Size>,
  use: (sized: Promise<unknown>) => Promise<T>,
): Promise<T> {
  const viewport = page.viewportSize();
  const cdp = await cdpOf(page);
  // Without an emulated viewport, the page would follow its surface.
  const resize = async (to: Size | null): Promise<unknown> =>
    viewport &&
    to &&
    cdp.send('Emulation.setVisibleSize', { width: Math.round(to.width), height: Math.round(to.height) });
  // These steps fail on a page that is navigating or has closed, and never end on one that is stuck.
  const sized = deviceScaleOf(page, cdp)
    .then(sizeAt)
    .then(resize)
    .catch(() => {});
  try {
    return await use(sized);
  } finally {
    sized.then(() => resize(viewport)).catch(() => {});
  }
}

/** `mostHeight` is in CSS pixels. */
export async function documentSize(page: Page, scale: number, mostHeight: number): Promise<Size> {
  const { cssContentSize } = await (await cdpOf(page)).send('Page.getLayoutMetrics');
  return { width: cssContentSize.width * scale, height: Math.min(cssContentSize.height, mostHeight) * scale };
}
