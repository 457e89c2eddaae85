import { test as base } from '@playwright/test';
import { launchOptionsFor } from '../browser/options.js';
import { parkPointer, prepareContext } from '../capture/prepare.js';
import { type App, appAt } from './app-fixture.js';
import { currentSession, requireSession } from './session.js';

export const test = base.extend<object, { app: App }>({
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
      await use(session ? launchOptionsFor(session.browser, launchOptions) : launchOptions);
    },
    { scope: 'worker', box: true },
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
