import { createRequire } from 'node:module';
import path from 'node:path';
import { startApp } from '../app/app.js';
import { probe } from '../app/probe.js';
import { launchBrowser, planBrowser } from '../browser/launch.js';
import { describeRevisions, INSTALL_COMMAND, surveyBrowsers } from '../browser/locate.js';
import { describeRenderer, identify } from '../browser/renderer.js';
import { loadConfig } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { Goldens } from '../goldens/store.js';
import { hasCode, messageOf, Refusal } from '../host/errors.js';
import { paintproofVersion, requireFromPackage } from '../host/installation.js';
import { count, withoutSecrets } from '../host/text.js';

export interface Diagnosis {
  subject: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

type Finding = Omit<Diagnosis, 'subject'>;

const ok = (detail: string): Finding => ({ status: 'ok', detail });
const isOlder = (version: string, than: string): boolean => version.localeCompare(than, 'en', { numeric: true }) < 0;

/** Tries each part for real. Nothing else is tried while the config cannot be read. */
export async function diagnose(cwd: string): Promise<Diagnosis[]> {
  const attempt = (subject: string, examine: () => Promise<Finding>): Promise<Diagnosis> =>
    examine().then(
      (finding) => ({ subject, ...finding }),
      (error: unknown) => ({ subject, status: 'failed', detail: messageOf(error) }),
    );
  const loading = loadConfig(cwd);
  const basics = await Promise.all([
    attempt('install', async () => examineInstall(cwd)),
    attempt('config', async () => ok((await loading).file ?? 'No paintproof.config.ts, so the defaults apply.')),
  ]);
  const config = await loading.catch(() => undefined);
  if (!config) return basics;
  const rest = await Promise.all([
    attempt('browser', () => examineBrowser(config)),
    attempt('app', () => examineApp(config)),
    attempt('goldens', () => examineGoldens(config)),
  ]);
  return [...basics, ...rest];
}

function examineInstall(cwd: string): Finding {
  const manifest = '@playwright/test/package.json';
  const { version } = requireFromPackage(manifest) as { version: string };
  if (isOlder(process.versions.node, '20.19'))
    throw new Refusal(`Node ${process.version} is too old.`, 'Use 20.19 or later.');
  if (isOlder(version, '1.64'))
    throw new Refusal(`Playwright ${version} is too old.`, 'npm install -D @playwright/test');
  const theirs = resolveFrom(cwd, manifest);
  if (theirs && theirs !== requireFromPackage.resolve(manifest)) {
    throw new Refusal(
      `The project and paintproof load different copies of @playwright/test; the project's is ${path.dirname(theirs)}.`,
      'Install paintproof in this project, then run `npm dedupe`.',
    );
  }
  return ok(`paintproof ${paintproofVersion()}, Playwright ${version}, Node ${process.versions.node}`);
}

function resolveFrom(dir: string, request: string): string | undefined {
  try {
    return createRequire(path.join(dir, 'package.json')).resolve(request);
  } catch (error) {
    if (hasCode(error, 'MODULE_NOT_FOUND')) return undefined;
    throw error;
  }
}

async function examineBrowser(config: Config): Promise<Finding> {
  const plan = planBrowser(config);
  const browser = await launchBrowser(plan);
  const { renderer } = await identify(browser).finally(() => browser.close());
  if (plan.remote) return ok(`${describeRenderer(renderer)} on ${new URL(plan.remote.wsEndpoint).host}`);
  const revisions = describeRevisions(surveyBrowsers({ ...config.browser, headed: plan.headed }));
  const detail = `${describeRenderer(renderer)} at ${plan.executable}\n${revisions}`;
  return plan.notice ? { status: 'warning', detail: `${detail}\nInstall it with: ${INSTALL_COMMAND}` } : ok(detail);
}

async function examineApp({ app: settings, root }: Config): Promise<Finding> {
  if (!settings) return ok('None is configured. Give `check` a folder or a URL.');
  const app = await startApp(settings, root);
  const status = await probe(app.url, settings.startTimeout).finally(() => app.stop());
  return {
    status: status < 400 ? 'ok' : 'warning',
    detail: `${withoutSecrets(app.url)} answered with status ${status}.`,
  };
}

async function examineGoldens({ root }: Config): Promise<Finding> {
  const goldens = new Goldens(root);
  const names = await goldens.names();
  for (const name of names) await goldens.read(name);
  return ok(count(names.length, 'readable golden'));
}
