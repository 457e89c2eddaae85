import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { AppAddress } from '../app/app.js';
import type { Visit } from '../capture/tabs.js';
import type { PageSettings } from '../config/pages.js';
import type { Config } from '../config/schema.js';
import { messageOf, Refusal } from '../host/errors.js';

export const DEFAULT_WIDTHS = [375, 768, 1280];
const DEFAULT_HEIGHT = 720;

/** How to open a page: its own settings, over those at the top of the config. */
export function visitOf(config: Config, app: AppAddress, page: PageSettings, width: number): Visit {
  const storageState = page.storageState ?? config.storageState;
  return {
    url: new URL(page.path, app.url).href,
    alone: page.before !== undefined,
    view: {
      baseURL: app.url,
      viewport: { width, height: page.height ?? config.height ?? DEFAULT_HEIGHT },
      colorScheme: page.colorScheme ?? config.colorScheme ?? 'light',
      deviceScaleFactor: page.deviceScale ?? config.deviceScale ?? 1,
      storageState: storageState ? signedInAt(path.resolve(config.root, storageState), app.url) : undefined,
    },
  };
}

type StorageState = Exclude<Visit['view']['storageState'], string | undefined>;

const isLoopback = (url: URL): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);

/** The app's port is new on every run, so what was saved from any loopback address is moved to today's. */
function signedInAt(file: string, appUrl: string): StorageState {
  const state = readStorageState(file);
  const app = new URL(appUrl);
  if (!isLoopback(app)) return state;
  const hasAppOrigin = state.origins.some(({ origin }) => origin === app.origin);
  return {
    cookies: state.cookies.map((cookie) =>
      cookie.domain === 'localhost' ? { ...cookie, domain: app.hostname } : cookie,
    ),
    origins: state.origins.map((saved) =>
      !hasAppOrigin && isLoopback(new URL(saved.origin)) ? { ...saved, origin: app.origin } : saved,
    ),
  };
}

function readStorageState(file: string): StorageState {
  try {
    return { cookies: [], origins: [], ...JSON.parse(new TextDecoder().decode(readFileSync(file))) };
  } catch (error) {
    throw new Refusal(
      `The storage state ${file} cannot be read: ${messageOf(error)}`,
      "Save one with Playwright's context.storageState({ path }).",
    );
  }
}
