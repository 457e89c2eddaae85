import type { CDPSession, Page } from 'playwright-core';
import type { Rect, Size } from '../image/geometry.js';
import { deviceScaleOf } from './device.js';

const sessions = new WeakMap<Page, Promise<CDPSession>>();

/** One DevTools session for a page, shared by everything in paintproof. */
export function cdpOf(page: Page): Promise<CDPSession> {
  const session = sessions.get(page) ?? page.context().newCDPSession(page);
  sessions.set(page, session);
  return session;
}

/**
 * A PNG of `clip`, given in CSS pixels from the document's top left, at `scale` image pixels each.
 * The page gets no resize event. Outside the viewport it needs the flags in `options.ts`.
 */
export async function screenshot(page: Page, clip: Rect, scale: number): Promise<Buffer> {
  const cdp = await cdpOf(page);
  const deviceScale = await deviceScaleOf(page, cdp);
  const { data } = await cdp.send('Page.captureScreenshot', {
    clip: { ...clip, scale: scale / deviceScale },
    optimizeForSpeed: true,
  });
  return Buffer.from(data, 'base64');
}

/**
 * A capture that has to resize the tab's surface takes a frame longer, so this sizes it for the whole document
 * while `use` gets ready. The page's viewport stays as it is. `use` must wait for `enlarged` before it captures.
 */
export async function withWholeSurface<T>(
  page: Page,
  mostHeight: number,
  use: (enlarged: Promise<unknown>) => Promise<T>,
): Promise<T> {
  const viewport = page.viewportSize();
  // Without an emulated viewport, the page would follow its surface.
  if (!viewport) return use(Promise.resolve());
  const cdp = await cdpOf(page);
  const resize = ({ width, height }: Size, scale: number): Promise<unknown> =>
    cdp.send('Emulation.setVisibleSize', { width: Math.round(width * scale), height: Math.round(height * scale) });
  // Both steps fail on a page that is navigating or has closed, and neither ends on one that is stuck.
  const enlarged = Promise.all([cdp.send('Page.getLayoutMetrics'), deviceScaleOf(page, cdp)])
    .then(
      ([
        {
          cssContentSize: { width, height },
        },
        scale,
      ]) => resize({ width, height: Math.min(height, mostHeight) }, scale),
    )
    .catch(() => {});
  try {
    return await use(enlarged);
  } finally {
    enlarged.then(() => resize(viewport, 1)).catch(() => {});
  }
}
