import type { FullConfig } from '@playwright/test';
import { startApp } from '../app/app.js';
import { goldensStandard, recordedStandard } from '../baseline/standard.js';
import { displayFromEnv } from '../browser/display.js';
import { planBrowser } from '../browser/launch.js';
import { loadConfig } from '../config/load.js';
import { messageOf, type Refusal } from '../host/errors.js';
import { RunFolder } from '../runs/folder.js';
import { startRun } from '../runs/history.js';
import { currentOrders } from '../verdict/orders.js';
import { configFolder, SESSION_VARIABLE, type Session } from './session.js';
import { collectSpecShots } from './spec-shots.js';

/** Playwright's global set-up: one build, one server and one run record, however many workers there are. */
export default async function startSession(playwright: FullConfig): Promise<() => Promise<void>> {
  const config = await loadConfig(configFolder(playwright));
  const { command = 'test', standard = goldensStandard(config), hosted } = currentOrders() ?? {};
  const fromEnv = displayFromEnv();
  const headed = fromEnv.headed || playwright.projects.some(({ use }) => use.headless === false);
  const shard = playwright.shard ? { index: playwright.shard.current, total: playwright.shard.total } : undefined;
  const run = hosted ? new RunFolder(hosted.runDir) : await startRun(config.root, { command, headed, shard });
  try {
    config.browser.endpoint ??= playwright.projects.find(
      ({ use }) => use.connectOptions,
    )?.use.connectOptions?.wsEndpoint;
    const plan = planBrowser(config, { ...fromEnv, headed });
    if (plan.notice) console.error(plan.notice);
    const settings = hosted?.app ? undefined : config.app;
    const app = settings && (await startApp(settings, config.root, (name, text) => run.log(name, text)));
    const session: Session = {
      root: config.root,
      runDir: run.dir,
      standard,
      browser: plan,
      app: app ? { url: app.url, bin: app.bin, env: app.env } : hosted?.app,
      timeout: config.timeout,
      ignoreRequests: config.ignoreRequests,
      offline: config.offline,
      mask: config.mask ?? [],
      audit: config.audit,
      runner: process.pid,
    };
    process.env[SESSION_VARIABLE] = JSON.stringify(session);

    let death: Refusal | undefined;
    void app?.died.then((why) => {
      death = why;
      // Playwright stops its workers on this signal. Every further test would only fail in its own words.
      process.emit('SIGINT', 'SIGINT');
    });
    return async () => {
      await app?.stop();
      const drawn = await collectSpecShots(run);
      // The reporter replaces this status with the run's own, but `--reporter` may have dropped it.
      await run.finish({
        ...drawn,
        ...recordedStandard(standard, drawn.renderer),
        error: death?.message,
        exitStatus: death ? 2 : 1,
      });
      if (death) throw death;
    };
  } catch (error) {
    await run.finish({ error: messageOf(error), exitStatus: 2 });
    throw error;
  }
}
