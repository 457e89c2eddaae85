import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startApp } from '../../support/app/app.js';
import type { BrowserPlan } from '../../support/browser/options.js';
import { appSchema } from '../../support/config/app.js';
import { stateDir } from '../../support/host/state.js';
import { corpus } from './corpus.js';
import { type Timed, timeNode } from './measure.js';
import { benchProject, PLAYWRIGHT, REPO } from './project.js';

export interface Stage {
  url: string;
  executable: string;
  /** Cuts off other hosts, as `offline` does for paintproof. */
  args: string[];
  workers: number;
  stop(): Promise<void>;
}

/** In a process of its own, since timing a peer blocks this one. */
const SERVE = `node -e "const serve = require('serve-static')(process.env.DIR);
  require('http').createServer((q, r) => serve(q, r, () => r.writeHead(404).end())).listen({port}, '127.0.0.1')"`;

/** Serves a folder, for peers that use the same browser and cores as paintproof. */
export async function openStage(site: string, { executable, args }: BrowserPlan): Promise<Stage> {
  const server = await startApp(appSchema.parse({ serve: SERVE, env: { DIR: site } }), REPO);
  return { url: server.url, executable, args, workers: os.availableParallelism(), stop: () => server.stop() };
}

/** A config with nothing of paintproof's in it. */
export function plainPlaywrightConfig({ url, executable, args }: Stage, settings: object): string {
  const use = { baseURL: url, launchOptions: { executablePath: executable, args } };
  return `export default ${JSON.stringify({ use, ...settings })};`;
}

export interface Peer {
  record(): void;
  compare(workers: number): Timed & { failed: number };
}

/** One test for each page and width, with Playwright's default comparison. */
export function toHaveScreenshot(stage: Stage): Peer {
  const dir = benchProject({
    'playwright.config.js': plainPlaywrightConfig(stage, {
      workers: stage.workers,
      fullyParallel: true,
      reporter: 'json',
    }),
    'pages.spec.js': `import { test, expect } from '@playwright/test';
      for (const width of ${JSON.stringify(corpus.widths)}) test.describe(String(width), () => {
        test.use({ viewport: { width, height: ${corpus.height} } });
        for (const path of ${JSON.stringify(corpus.pages)}) test(path, async ({ page }) => {
          await page.goto(path);
          await expect(page).toHaveScreenshot({ fullPage: true });
        });
      });`,
  });
  return {
    record: () => void timeNode(dir, [PLAYWRIGHT, 'test', '--update-snapshots']),
    compare(count) {
      const run = timeNode(dir, [PLAYWRIGHT, 'test', `--workers=${count}`]);
      return { ...run, failed: JSON.parse(run.stdout).stats.unexpected };
    },
  };
}

const BACKSTOP = 'backstopjs@6.3.25';

/** BackstopJS with its default engine and comparison, installed on first use. */
export function backstop({ url, executable, args, workers }: Stage): Peer {
  const home = stateDir(REPO, 'bench', BACKSTOP);
  const cli = path.join(home, 'node_modules/backstopjs/cli/index.js');
  if (!existsSync(cli)) {
    writeFileSync(path.join(home, 'package.json'), '{}');
    execFileSync('npm', ['install', '--ignore-scripts', '--silent', BACKSTOP], { cwd: home });
  }
  const settings = (asyncCaptureLimit: number): string =>
    JSON.stringify({
      id: 'corpus',
      viewports: corpus.widths.map((width) => ({ label: String(width), width, height: corpus.height })),
      scenarios: corpus.pages.map((page) => ({ label: page, url: new URL(page, url).href })),
      engine: 'puppeteer',
      engineOptions: { executablePath: executable, headless: 'shell', args: ['--no-sandbox', ...args] },
      asyncCaptureLimit,
      report: ['json'],
      paths: {},
    });
  const dir = benchProject({ 'backstop.json': settings(workers + 1) });
  return {
    record: () => void timeNode(dir, [cli, 'reference']),
    compare(count) {
      writeFileSync(path.join(dir, 'backstop.json'), settings(count));
      const run = timeNode(dir, [cli, 'test']);
      const passed = /(\d+) Passed/.exec(run.stdout)?.[1];
      if (!passed) throw new Error(`BackstopJS did not finish:\n${run.stdout.slice(-2000)}${run.stderr}`);
      return { ...run, failed: corpus.pages.length * corpus.widths.length - Number(passed) };
    },
  };
}
