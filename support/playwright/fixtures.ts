import { test as base } from '@playwright/test';
import { launchOptionsFor, SHORT_LIVED_PAGES_FLAG } from '../browser/options.js';
import { parkPointer } from '../browser/window.js';
import { prepareContext } from '../capture/prepare.js';
import { readPlan } from '../redcheck/plan.js';
import { type App, appAt } from './app-fixture.js';
import { currentSession, requireSession } from './session.js';

const redcheckPlan = readPlan(currentSession()?.runDir);

export const test = base.extend<{ _redcheck: undefined }, { app: App }>({
  app: [
    async ({}, use) => {
      const { app, root } = requireSession();
      await use(appAt(app, root));
    },
    { scope: 'worker' },
  ],

  // Again here, since `test.use({ launchOptions })` replaces what the config set.
  launchOptions: [
    async ({ launchOptions, browserName }, use) => {
      const session = browserName === 'chromium' ? currentSession() : undefined;
      const args = [...(redcheckPlan ? [SHORT_LIVED_PAGES_FLAG] : []), ...(launchOptions.args ?? [])];
      await use(session ? launchOptionsFor(session.browser, { ...launchOptions, args }) : launchOptions);
    },
    { scope: 'worker', box: true },
  ],

  browser: [
    async ({ browser, browserName }, use) => {
      if (redcheckPlan && browserName === 'chromium') {
        await (await import('./redcheck-fixture.js')).probeContexts(browser, redcheckPlan);
      }
      await use(browser);
    },
    { scope: 'worker', box: true },
  ],

  _redcheck: [
    async ({}, use, info) => {
      if (!redcheckPlan) return use(undefined);
      return (await import('./redcheck-fixture.js')).doTask(info, redcheckPlan, () => use(undefined));
    },
    { auto: true, box: true },
  ],

  context: [
    async ({ context, browserName }, use) => {
      if (browserName === 'chromium') await prepareContext(context);
      await use(context);
    },
    { scope: 'test', box: true },
  ],

  page: [
    async ({ page, browserName }, use) => {
      if (browserName === 'chromium') await parkPointer(page);
      await use(page);
    },
    { scope: 'test', box: true },
  ],
});
