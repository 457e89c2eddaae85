import type { Browser } from 'playwright-core';
import type { Config } from '../config/schema.js';
import { messageOf, Refusal } from '../host/errors.js';
import { requireFromPlaywright } from '../host/installation.js';
import { scratchDir } from '../host/scratch.js';
import { stateDir } from '../host/state.js';
import { displayFromEnv, hasDisplay } from './display.js';
import { fontEnvironment } from './fonts.js';
import { chooseBrowser } from './locate.js';
import { type BrowserPlan, launchOptionsFor } from './options.js';

export function planBrowser(config: Config, display = displayFromEnv()): BrowserPlan {
  if (display.headed && !hasDisplay()) {
    throw new Refusal('A headed browser needs a display, and there is none.', 'Unset HEADED, or run under xvfb-run.');
  }
  const { executable, notice } = chooseBrowser({ ...config.browser, headed: display.headed });
  const args = config.offline ? offlineFlags(config.app?.url) : [];
  return { ...display, executable, notice, args, env: fontEnvironment(stateDir(config.root, 'fonts')) };
}

/** No other host name or address resolves. Unlike routing requests, this leaves the HTTP cache on. */
function offlineFlags(appUrl = 'http://localhost'): string[] {
  const hosts = new Set(['127.0.0.1', '::1', 'localhost', new URL(appUrl).hostname.replace(/[[\]]/g, '')]);
  const rules = ['MAP * ~NOTFOUND', ...[...hosts].map((host) => `EXCLUDE ${host}`)];
  return ['--no-proxy-server', `--host-resolver-rules=${rules.join(', ')}`];
}

export async function launchBrowser(plan: BrowserPlan): Promise<Browser> {
  const { chromium } = requireFromPlaywright()('playwright-core') as typeof import('playwright-core');
  try {
    return await withScratchTmpdir(() =>
      chromium.launch(launchOptionsFor(plan, { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false })),
    );
  } catch (error) {
    throw new Refusal(`${plan.executable} did not start: ${messageOf(error)}`, 'Run `paintproof doctor`.');
  }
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
