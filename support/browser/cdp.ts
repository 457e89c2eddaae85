import type { CDPSession, Page } from 'playwright-core';
import type { Rect } from '../image/geometry.js';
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
