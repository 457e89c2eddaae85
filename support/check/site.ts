import os from 'node:os';
import { type RunningApp, startApp } from '../app/app.js';
import { launchBrowser, planBrowser } from '../browser/launch.js';
import type { BrowserPlan } from '../browser/options.js';
import { identify, type Renderer } from '../browser/renderer.js';
import { Tabs } from '../capture/tabs.js';
import type { AppSettings } from '../config/app.js';
import type { Config } from '../config/schema.js';
import { Refusal } from '../host/errors.js';
import type { RunFolder } from '../runs/folder.js';

export type SiteConfig = Config & { app: AppSettings };

/** A running app and a browser to draw it. */
export interface Site {
  config: SiteConfig;
  app: RunningApp;
  tabs: Tabs;
  renderer: Renderer;
  workers: number;
}

export interface SiteOptions {
  /** Takes the build's and the server's output. */
  run?: RunFolder;
  /** Default: the config's browser, headed if `HEADED` says so. */
  plan?: BrowserPlan;
  /** A site that is already running. It is used as it is, and not stopped. */
  warm?: Site;
}

/** Runs `use` with the app and a browser, and stops both. If either dies, it rejects at once with the reason. */
export async function withSite<T>(
  config: SiteConfig,
  options: SiteOptions,
  use: (site: Site) => Promise<T>,
): Promise<T> {
  if (options.warm) return use(options.warm);
  const plan = options.plan ?? planBrowser(config);
  const starting = startApp(config.app, config.root, (name, text) => options.run?.log(name, text));
  const showing = withTabs(config, plan, async (tabs, renderer) => {
    const app = await starting;
    const workers = workersFor(config, plan);
    return Promise.race([use({ config, app, tabs, renderer, workers }), app.died.then((why) => Promise.reject(why))]);
  });
  await Promise.allSettled([starting, showing]);
  await (await starting).stop();
  return showing;
}

/** One more than the cores, since each tab spends part of its time waiting for a frame. */
export function workersFor(config: Config, plan: BrowserPlan): number {
  return plan.headed ? 1 : (config.workers ?? Math.min(os.availableParallelism() + 1, 16));
}

export async function withTabs<T>(
  config: SiteConfig,
  plan: BrowserPlan,
  use: (tabs: Tabs, renderer: Renderer) => Promise<T>,
): Promise<T> {
  const browser = await launchBrowser(plan);
  const lost = new Promise<never>((_, reject) => {
    browser.once('disconnected', () =>
      reject(new Refusal('The browser ended during the run.', 'If memory ran out, lower `workers`.')),
    );
  });
  const using = identify(browser).then(({ renderer }) => use(new Tabs(browser, config), renderer));
  try {
    return await Promise.race([using, lost]);
  } finally {
    await browser.close();
  }
}
