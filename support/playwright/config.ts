// Loaded by every config file and in every worker, so it imports as little as it can.
import type { PlaywrightTestConfig } from '@playwright/test';
import { launchOptionsFor, PINNED_CONTEXT } from '../browser/options.js';
import type { UserConfig } from '../config/schema.js';
import { distFile } from '../host/installation.js';
import { currentSession } from './session.js';

export type { UserConfig };

export function defineConfig(config: UserConfig): UserConfig {
  return config;
}

type Use = NonNullable<PlaywrightTestConfig['use']>;

/** Adds the app, the browser and the reporter to a Playwright config, and replaces nothing in it. */
export function withPaintproof<Config extends PlaywrightTestConfig>(config: Config = {} as Config): Config {
  const { globalSetup = [], reporter = process.env.CI ? 'dot' : 'list', use = {}, projects } = config;
  return {
    ...config,
    // A linked install is outside node_modules, where Playwright would compile our bundles again.
    build: {
      ...config.build,
      external: [...(config.build?.external ?? []), distFile('**'), '**/.paintproof/config-*.mjs'],
    },
    globalSetup: [distFile('session.js'), ...[globalSetup].flat()],
    reporter: [...(typeof reporter === 'string' ? [[reporter]] : reporter), [distFile('reporter.js')]],
    ...(projects
      ? { projects: projects.map((project) => ({ ...project, use: withSession({ ...use, ...project.use }) })) }
      : { use: withSession(use) }),
  };
}

/** The session does not exist yet when the runner reads the config. Each worker reads the config again. */
function withSession(use: Use): Use {
  const session = currentSession();
  if (!session) return use;
  const withApp = { ...use, baseURL: use.baseURL ?? session.app?.url };
  if ((use.browserName ?? use.defaultBrowserType ?? 'chromium') !== 'chromium') return withApp;
  const launchOptions = launchOptionsFor(session.browser, { ...use.launchOptions, channel: use.channel });
  const { headed, remote } = session.browser;
  const connectOptions = remote && { ...remote, ...use.connectOptions };
  return {
    ...PINNED_CONTEXT,
    ...withApp,
    launchOptions,
    ...(headed && { headless: false }),
    ...(remote && { connectOptions }),
  };
}
