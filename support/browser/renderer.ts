import type { Browser } from 'playwright-core';
import * as z from 'zod';
import { HOST_FLAG, WHOLE_DOCUMENT_SETTING } from './options.js';

/** What decides the bytes of an image, apart from the page. */
export const rendererSchema = z.object({
  version: z.string(),
  flavour: z.enum(['headless-shell', 'chromium', 'headed']),
  platform: z.string(),
  fonts: z.string(),
});
export type Renderer = z.infer<typeof rendererSchema>;

export interface BrowserIdentity {
  renderer: Renderer;
  /** It was launched with paintproof's rendering flags. */
  isPinned: boolean;
}

const identities = new WeakMap<Browser, Promise<BrowserIdentity>>();

/** Asks the running browser, since a remote one or a wrapper script may have dropped our arguments. */
export function identify(browser: Browser): Promise<BrowserIdentity> {
  const identity = identities.get(browser) ?? interrogate(browser);
  identities.set(browser, identity);
  return identity;
}

async function interrogate(browser: Browser): Promise<BrowserIdentity> {
  const cdp = await browser.newBrowserCDPSession();
  const [{ product, userAgent }, { commandLine }] = await Promise.all([
    cdp.send('Browser.getVersion'),
    cdp.send('SystemInfo.getInfo'),
  ]);
  await cdp.detach();
  const isHeadless = userAgent.includes('Headless') || / --headless\b/.test(commandLine);
  const [platform = 'remote', fonts = 'system'] = commandLine.split(HOST_FLAG)[1]?.split(/[/ ]/) ?? [];
  return {
    isPinned: commandLine.includes(WHOLE_DOCUMENT_SETTING),
    renderer: {
      version: browser.version(),
      flavour: product.startsWith('Headless') ? 'headless-shell' : isHeadless ? 'chromium' : 'headed',
      platform,
      fonts,
    },
  };
}

/** Equal for equal renderers, and safe as a folder name. */
export function rendererId({ flavour, version, platform, fonts }: Renderer): string {
  return [flavour, version, platform, fonts].join('_').replace(/[^\w.-]/g, '-');
}

export function describeRenderer({ flavour, version, platform, fonts }: Renderer): string {
  return `Chromium ${version} (${flavour}, ${platform}, ${fonts} fonts)`;
}
