import type { CDPSession, Page } from 'playwright-core';
import type { Rect } from '../image/geometry.js';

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
  const deviceScale = await mirrorDevice(page, cdp);
  const { data } = await cdp.send('Page.captureScreenshot', {
    clip: { ...clip, scale: scale / deviceScale },
    optimizeForSpeed: true,
  });
  return Buffer.from(data, 'base64');
}

const mirrored = new WeakMap<Page, { viewport: string; deviceScale: number }>();

/**
 * A capture swaps in its own session's device emulation and leaves it there. Ours must therefore match
 * Playwright's, or the page loses its device scale and mobile layout for good. Returns the device scale.
 */
async function mirrorDevice(page: Page, cdp: CDPSession): Promise<number> {
  const viewport = page.viewportSize();
  const known = mirrored.get(page);
  if (known?.viewport === JSON.stringify(viewport)) return known.deviceScale;
  const { angle, ...device } = await page.evaluate(() => ({
    deviceScaleFactor: devicePixelRatio,
    screenWidth: screen.width,
    screenHeight: screen.height,
    angle: screen.orientation.angle,
    // Only mobile emulation defines it.
    mobile: 'orientation' in window,
  }));
  if (viewport) {
    const type = device.mobile && angle === 0 ? 'portraitPrimary' : 'landscapePrimary';
    await cdp.send('Emulation.setDeviceMetricsOverride', {
      ...viewport,
      ...device,
      screenOrientation: { angle, type },
    });
  }
  mirrored.set(page, { viewport: JSON.stringify(viewport), deviceScale: device.deviceScaleFactor });
  return device.deviceScaleFactor;
}
