import { existsSync, readdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import which from 'which';
import type { BrowserSettings } from '../config/browser.js';
import { Refusal } from '../host/errors.js';
import { requireFromPlaywright } from '../host/installation.js';

export interface BrowserChoice {
  executable: string;
  origin: 'pinned' | 'configured' | 'system';
}

export interface BrowserSurvey {
  wanted: { revision: string; version: string };
  /** Revisions of the wanted flavour in Playwright's cache. */
  cached: string[];
  chosen: BrowserChoice | undefined;
}

export interface BrowserRequest extends Partial<BrowserSettings> {
  headed: boolean;
}

/** Without `--no-remove`, Playwright deletes the browsers that it thinks other checkouts no longer use. */
export const INSTALL_COMMAND = 'npx playwright install --no-remove chromium';

const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];
const PINNED_EXECUTABLES = ['*/{chrome-headless-shell,chrome}', '*/*.app/Contents/MacOS/*'];

interface BrowsersJson {
  browsers: { name: string; revision: string; browserVersion: string }[];
}

/** The order of choice: `PAINTPROOF_CHROMIUM`, the pinned revision, the config's executable, the system's. */
export function surveyBrowsers({ headed, executable }: BrowserRequest): BrowserSurvey {
  const load = requireFromPlaywright();
  const coreDir = path.dirname(load.resolve('playwright-core/package.json'));
  const flavour = headed ? 'chromium' : 'chromium-headless-shell';
  const entry = (load(path.join(coreDir, 'browsers.json')) as BrowsersJson).browsers.find((b) => b.name === flavour);
  if (!entry) throw new Refusal(`Playwright's browsers.json lists no ${flavour}.`, 'Install @playwright/test 1.64.');

  const cache = browserCache(coreDir);
  const prefix = `${flavour.replaceAll('-', '_')}-`;
  const cached = (existsSync(cache) ? readdirSync(cache) : [])
    .filter((folder) => folder.startsWith(prefix))
    .map((folder) => folder.slice(prefix.length));
  const [pinned] = globSync(PINNED_EXECUTABLES, { cwd: path.join(cache, prefix + entry.revision), absolute: true });

  const canShow = (name: string | undefined): name is string => !!name && !(headed && /headless.shell/.test(name));
  const override = process.env.PAINTPROOF_CHROMIUM;
  const chosen: BrowserChoice | undefined = canShow(override)
    ? configured(override, 'PAINTPROOF_CHROMIUM')
    : pinned
      ? { executable: pinned, origin: 'pinned' }
      : canShow(executable)
        ? configured(executable, 'browser.executable')
        : fromSystem([...HEADLESS_SHELLS, ...FULL_BROWSERS].filter(canShow));
  return { wanted: { revision: entry.revision, version: entry.browserVersion }, cached, chosen };
}

function browserCache(coreDir: string): string {
  const { PLAYWRIGHT_BROWSERS_PATH: custom, XDG_CACHE_HOME: cacheHome } = process.env;
  if (custom) return custom === '0' ? path.join(coreDir, '.local-browsers') : path.resolve(custom);
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library/Caches/ms-playwright');
  return path.join(cacheHome || path.join(os.homedir(), '.cache'), 'ms-playwright');
}

function configured(name: string, setting: string): BrowserChoice {
  const executable = which.sync(name, { nothrow: true });
  if (executable) return { executable, origin: 'configured' };
  throw new Refusal(`${setting} names ${name}, which is not an executable.`, 'Point it at a Chromium, or remove it.');
}

function fromSystem(names: string[]): BrowserChoice | undefined {
  for (const name of names) {
    const executable = which.sync(name, { nothrow: true });
    if (executable) return { executable, origin: 'system' };
  }
  return undefined;
}

export function describeRevisions({ wanted, cached }: BrowserSurvey): string {
  const found = cached.length > 0 ? `revision ${cached.join(', ')}` : 'none';
  return `Playwright wants Chromium revision ${wanted.revision} (${wanted.version}); its cache holds ${found}.`;
}

/** `notice` is set when the choice is not the pinned browser. Say it once per run. */
export function chooseBrowser(request: BrowserRequest): BrowserChoice & { notice?: string } {
  const survey = surveyBrowsers(request);
  const { chosen } = survey;
  if (chosen?.origin === 'pinned') return chosen;
  if (chosen && !request.strict) {
    const notice = `Using the ${chosen.origin} browser ${chosen.executable}, not the pinned revision ${survey.wanted.revision}.`;
    return { ...chosen, notice };
  }
  const why = chosen ? `browser.strict refuses ${chosen.executable}.` : 'No other Chromium was found.';
  throw new Refusal(`${describeRevisions(survey)} ${why}`, `Install it with: ${INSTALL_COMMAND}`);
}
