import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Browser, BrowserType, LaunchOptions } from 'playwright-core';
import type { Config } from '../config/schema.js';
import { messageOf, Refusal } from '../host/errors.js';
import { requireFromPlaywright } from '../host/installation.js';
import { scratchDir } from '../host/scratch.js';
import { stateDir } from '../host/state.js';
import { type Display, displayFromEnv, hasDisplay } from './display.js';
import { FONT_SET, fontEnvironment } from './fonts.js';
import { type BrowserChoice, chooseBrowser } from './locate.js';
import { type BrowserPlan, HOST_FLAG, launchOptionsFor, SHORT_LIVED_PAGES_FLAG } from './options.js';
import { identify } from './renderer.js';

const OS_RELEASE = '/etc/os-release';

const OWN_FEATURES = [
  // Only the last --enable-features counts, so this repeats Playwright's.
  'CDPScreenshotNewSurface',
  // A tab keeps its frame and compositor from page to page, which saves a tenth of the time.
  'RenderDocument:level/subframe',
  // Nothing outside the viewport is drawn ahead, since the page is still changing.
  'SmallerInterestArea:size_in_pixels/0',
];

const OWN_LAUNCH: LaunchOptions = {
  handleSIGINT: false,
  handleSIGTERM: false,
  handleSIGHUP: false,
  args: [`--enable-features=${OWN_FEATURES.join(',')}`, SHORT_LIVED_PAGES_FLAG],
};

export function planBrowser(config: Config, display = displayFromEnv()): BrowserPlan {
  const wsEndpoint = process.env.PW_TEST_CONNECT_WS_ENDPOINT || config.browser.endpoint;
  if (wsEndpoint) return planRemote(config, display, wsEndpoint);
  if (display.headed && !hasDisplay()) {
    throw new Refusal('A headed browser needs a display, and there is none.', 'Unset HEADED, or run under xvfb-run.');
  }
  const { executable, notice, origin } = chooseBrowser({ ...config.browser, headed: display.headed });
  const args = [HOST_FLAG + describeHost(origin), ...(config.offline ? offlineFlags(config.app?.url) : [])];
  return { ...display, executable, notice, args, env: fontEnvironment(stateDir(config.root, 'fonts')) };
}

/** `PLATFORM/FONTS`. A distribution's Chromium draws text with that release's FreeType, so the release counts too. */
function describeHost(origin: BrowserChoice['origin']): string {
  const platform = `${process.platform}-${process.arch}`;
  if (process.platform !== 'linux') return `${platform}/system`;
  if (origin === 'pinned' || !existsSync(OS_RELEASE)) return `${platform}/${FONT_SET}`;
  const { ID = '', VERSION_ID = '' } = parseEnv(readFileSync(OS_RELEASE, 'utf8')) as Record<string, string>;
  return `${platform}-${ID}${VERSION_ID}/${FONT_SET}`;
}

/** The remote browser reaches the app on this machine's loopback through Playwright's own tunnel. */
function planRemote({ offline, browser }: Config, display: Display, wsEndpoint: string): BrowserPlan {
  if (offline)
    throw new Refusal('`offline` cannot cut off a remote browser.', "Remove it, and close that machine's network.");
  const remote = { wsEndpoint, exposeNetwork: '<loopback>' };
  return { ...display, remote, executable: browser.executable ?? '', args: [], env: {} };
}

/** No other host name or address resolves. Unlike routing requests, this leaves the HTTP cache on. */
function offlineFlags(appUrl = 'http://localhost'): string[] {
  const hosts = new Set(['127.0.0.1', '::1', 'localhost', new URL(appUrl).hostname.replace(/[[\]]/g, '')]);
  const rules = ['MAP * ~NOTFOUND', ...[...hosts].map((host) => `EXCLUDE ${host}`)];
  return ['--no-proxy-server', `--host-resolver-rules=${rules.join(', ')}`];
}

export async function launchBrowser(plan: BrowserPlan): Promise<Browser> {
  const { chromium } = requireFromPlaywright()('playwright-core') as typeof import('playwright-core');
  if (plan.remote) return connect(chromium, plan, plan.remote);
  try {
    return await withScratchTmpdir(() => chromium.launch(launchOptionsFor(plan, OWN_LAUNCH)));
  } catch (error) {
    throw new Refusal(`${plan.executable} did not start: ${messageOf(error)}`, 'Run `paintproof doctor`.');
  }
}

async function connect(
  chromium: BrowserType,
  plan: BrowserPlan,
  remote: NonNullable<BrowserPlan['remote']>,
): Promise<Browser> {
  const fix = 'Start it with the same Playwright version: npx playwright run-server --unsafe';
  const server = `The Playwright server at ${new URL(remote.wsEndpoint).host}`;
  const headers = { 'x-playwright-launch-options': JSON.stringify(launchOptionsFor(plan)) };
  const browser = await chromium
    .connect(remote.wsEndpoint, { ...remote, headers, timeout: 60_000 })
    .catch((error: unknown) => {
      throw new Refusal(`${server} gave no browser: ${messageOf(error).replace(/\nCall log:.*/s, '')}`, fix);
    });
  if ((await identify(browser)).isPinned) return browser;
  await browser.close();
  throw new Refusal(`${server} dropped the rendering flags, so its images would not repeat.`, fix);
}

/** Playwright puts the browser's profile in `os.tmpdir()`, and leaves it there when it is killed. */
async function withScratchTmpdir<T>(launch: () => Promise<T>): Promise<T> {
  const original = process.env.TMPDIR;
  process.env.TMPDIR = scratchDir('b');
  try {
    return await launch();
  } finally {
    if (original === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = original;
  }
}
