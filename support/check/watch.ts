import { startApp } from '../app/app.js';
import { planBrowser } from '../browser/launch.js';
import { Refusal } from '../host/errors.js';
import { watchSaves } from './saves.js';
import { type Site, type SiteConfig, withTabs, workersFor } from './site.js';

export interface Watcher {
  /** Called at the start and after each save, with the site as it now is. */
  check(site: Site): Promise<void>;
  onSaved(files: string[]): void;
  /** The app did not build or start. Watching goes on, since the next save may mend it. */
  onRefusal(refusal: Refusal): void;
}

/** Keeps one browser warm until the process ends. An app with commands is built and started anew for each check. */
export async function watchSite(config: SiteConfig, watcher: Watcher): Promise<never> {
  const plan = planBrowser(config, { headed: false, slowMo: 0 });
  const nextSave = await watchSaves(config);
  return withTabs(config, plan, async (tabs, renderer) => {
    for (;;) {
      try {
        const app = await startApp(config.app, config.root);
        await watcher
          .check({ config, app, tabs, renderer, workers: workersFor(config, plan) })
          .finally(() => app.stop());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        watcher.onRefusal(error);
      }
      watcher.onSaved(await nextSave());
    }
  });
}
