import type { BrowserContextOptions, LaunchOptions } from 'playwright-core';
import type { Display } from './display.js';

/** Paints the whole document, so a full-page capture needs no resize of the page. */
export const WHOLE_DOCUMENT_SETTING = 'mainFrameClipsContent=false';

/** Chromium ignores it. It is read back from the command line, and is absent when another machine started the browser. */
export const HOST_FLAG = '--paintproof-host=';

const BLINK_SETTINGS = [
  WHOLE_DOCUMENT_SETTING,
  // Animated images stay on their first frame.
  'imageAnimationPolicy=2',
  // Only the last --blink-settings counts, so this one repeats Playwright's mouse.
  'primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];

const RENDERING_FLAGS = [
  `--blink-settings=${BLINK_SETTINGS.join(',')}`,
  '--disable-gpu-rasterization',
  '--disable-gpu-compositing',
  '--disable-partial-raster',
  '--disable-skia-runtime-opts',
  '--disable-checker-imaging',
  // On a busy machine, the compositor can go on drawing an animation where it was when the page stopped it.
  '--disable-threaded-animation',
  '--disable-lcd-text',
  '--disable-smooth-scrolling',
  '--font-render-hinting=none',
];

/** In a page that lives for under a second, only the hottest code is worth optimising. V8 skips a flag that it lacks. */
export const SHORT_LIVED_PAGES_FLAG = `--js-flags=${[
  '--invocation-count-for-maglev=10000',
  '--invocation-count-for-turbofan=30000',
  '--min-semi-space-size=32',
  '--no-script-streaming',
].join(',')}`;

export const PINNED_CONTEXT = { locale: 'en-US', timezoneId: 'UTC' } satisfies BrowserContextOptions;

/** What paintproof adds to a launch. It is plain data, so it can be handed to Playwright's workers. */
export interface BrowserPlan extends Display {
  /** Empty when a remote server is to use its own. */
  executable: string;
  remote?: { wsEndpoint: string; exposeNetwork: string };
  args: string[];
  env: Record<string, string>;
  notice?: string;
}

/** `own` are the user's launch options. Applying the plan twice gives the same result. */
export function launchOptionsFor(plan: BrowserPlan, own: LaunchOptions = {}): LaunchOptions {
  return {
    ...own,
    executablePath: own.executablePath ?? (own.channel ? undefined : plan.executable || undefined),
    headless: !plan.headed && own.headless !== false,
    slowMo: plan.slowMo || own.slowMo,
    args: [...new Set([...(own.args ?? []), ...RENDERING_FLAGS, ...plan.args])],
    // These options are sent to a remote server, which has no use for this machine's variables.
    env: plan.remote ? own.env : { ...(own.env ?? process.env), ...plan.env },
  };
}
