// Device emulation belongs to a DevTools session. A capture puts its own session's in force and leaves it
// there, and a navigation applies every session's, ours last. So from the first capture on, our session
// has to mirror Playwright's, or the page loses its device scale, mobile layout or new size.
import type { CDPSession, Page } from 'playwright-core';
import type { Size } from '../image/geometry.js';
import { evaluateIn } from './evaluate.js';

const deviceScales = new WeakMap<Page, number>();

function readDevice(): { deviceScaleFactor: number; mobile: boolean; screenSize: Size } {
  return {
    deviceScaleFactor: devicePixelRatio,
    // Only mobile emulation defines it.
    mobile: 'orientation' in window,
    screenSize: { width: screen.width, height: screen.height },
  };
}

/** Starts the mirroring, and gives the page's device pixels per CSS pixel. */
export async function deviceScaleOf(page: Page, cdp: CDPSession): Promise<number> {
  const known = deviceScales.get(page);
  if (known) return known;
  const { screenSize, ...device } = await evaluateIn<ReturnType<typeof readDevice>>(cdp, `(${readDevice})()`);
  const mirror = (viewport: Size, { width, height }: Size): Promise<unknown> =>
    cdp.send('Emulation.setDeviceMetricsOverride', {
      ...viewport,
      ...device,
      screenWidth: width,
      screenHeight: height,
      screenOrientation:
        device.mobile && width <= height
          ? { type: 'portraitPrimary', angle: 0 }
          : { type: 'landscapePrimary', angle: device.mobile ? 90 : 0 },
    });

  const viewport = page.viewportSize();
  if (viewport) await mirror(viewport, screenSize);
  const resize = page.setViewportSize.bind(page);
  page.setViewportSize = async (size) => {
    await resize(size);
    await mirror(size, size);
  };
  deviceScales.set(page, device.deviceScaleFactor);
  return device.deviceScaleFactor;
}
