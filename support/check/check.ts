import pLimit from 'p-limit';
import { displayFromEnv } from '../browser/display.js';
import { planBrowser } from '../browser/launch.js';
import { Goldens } from '../goldens/store.js';
import { messageOf } from '../host/errors.js';
import type { RunFolder } from '../runs/folder.js';
import { startRun } from '../runs/history.js';
import { isPassing, type RunRecord, type ShotResult } from '../runs/record.js';
import { type Court, judgeShot } from '../shots/judge.js';
import { cameraFor } from './camera.js';
import type { NamedPage } from './naming.js';
import { findPages } from './pages.js';
import { inShard, type Shard } from './shard.js';
import { type Site, type SiteConfig, withSite, withTabs } from './site.js';
import { DEFAULT_WIDTHS } from './visit.js';

export interface CheckRequest {
  config: SiteConfig;
  pages?: string[];
  widths?: number[];
  shard?: Shard;
  /** The command's arguments, kept in the record so that it can be run again. */
  args?: string[];
}

export type CheckEvent =
  | { type: 'notice'; text: string }
  | { type: 'planned'; total: number }
  | { type: 'shot'; shot: ShotResult; done: number; total: number };

export interface PlannedShot {
  name: string;
  page: NamedPage;
  width: number;
}

/** Captures the pages and compares them with the goldens. Whatever happens is in the record that it returns. */
export async function check(request: CheckRequest, emit: (event: CheckEvent) => void): Promise<[RunRecord, RunFolder]> {
  const { config, shard, args } = request;
  const display = displayFromEnv();
  const run = await startRun(config.root, { command: 'check', headed: display.headed, shard, args });
  const goldens = new Goldens(config.root);
  try {
    // A window draws differently, so even a headed run is judged by the headless browser.
    const plan = planBrowser(config, { headed: false, slowMo: display.headed ? 0 : display.slowMo });
    if (plan.notice) emit({ type: 'notice', text: plan.notice });
    const drawn = await withSite(config, { run, plan }, async (site) => {
      const planned = await planShots(site, request);
      emit({ type: 'planned', total: planned.length });
      if (display.headed) await showInWindow(site, planned);
      const court: Court = { goldens, run, renderer: site.renderer, owner: 'check' };
      return { renderer: site.renderer, shots: await judgeAll(site, planned, court, emit) };
    });
    const { shots } = drawn;
    const sawEverything = !request.pages?.length && !request.widths && !shard && shots.length > 0;
    const isSound = shots.every(({ outcome }) => outcome !== 'error' && outcome !== 'unstable');
    const orphans =
      sawEverything && isSound
        ? await goldens.orphans(
            'check',
            shots.map(({ name }) => name),
          )
        : undefined;
    const exitStatus = shots.length > 0 && shots.every(isPassing) ? 0 : 1;
    return [await run.finish({ ...drawn, orphans, exitStatus }), run];
  } catch (error) {
    return [await run.finish({ error: messageOf(error), exitStatus: 2 }), run];
  }
}

export async function planShots(site: Site, request: Omit<CheckRequest, 'config'>): Promise<PlannedShot[]> {
  const shots = (await findPages(site, request.pages)).flatMap((page) => {
    const widths = new Set(request.widths ?? page.widths ?? site.config.widths ?? DEFAULT_WIDTHS);
    return [...widths].map((width) => ({ name: `${page.name}@${width}`, page, width }));
  });
  // By width, because a tab is used again only at the size that it has.
  return inShard(
    shots.sort((a, b) => a.width - b.width),
    request.shard,
  );
}

export async function judgeAll(
  site: Site,
  planned: PlannedShot[],
  court: Court,
  emit: (event: CheckEvent) => void,
): Promise<ShotResult[]> {
  let done = 0;
  const shots = await pLimit(site.workers).map(planned, async ({ name, page, width }) => {
    const { path, tolerance, allowBlank = page.element !== undefined } = page;
    const camera = cameraFor(site, page, width);
    const shot = await judgeShot({ name, page: path, width, camera, tolerance, allowBlank }, court);
    emit({ type: 'shot', shot, done: ++done, total: planned.length });
    return shot;
  });
  return shots.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

async function showInWindow(site: Site, planned: PlannedShot[]): Promise<void> {
  const plan = planBrowser({ ...site.config, browser: { ...site.config.browser, strict: false } });
  await withTabs(site.config, plan, async (tabs) => {
    for (const { page, width } of planned) {
      // What goes wrong here goes wrong in the judged capture too, and is reported there.
      await cameraFor({ ...site, tabs }, page, width)(async () => {}, 'first').catch(() => {});
    }
  });
}
