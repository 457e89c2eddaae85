import { startApp } from '../app/app.js';
import { appIn } from '../baseline/app.js';
import { Baseline, drawingSettings, type Manifest } from '../baseline/cache.js';
import { type Drawing, withRevision } from '../baseline/workspace.js';
import { configFileIn, loadConfig } from '../config/load.js';
import { Goldens } from '../goldens/store.js';
import { scratchDir } from '../host/scratch.js';
import type { Workspace } from '../host/workspace.js';
import { RunFolder } from '../runs/folder.js';
import type { ShotResult } from '../runs/record.js';
import { judgeShot } from '../shots/judge.js';
import { findPages } from './pages.js';
import { judgeAll, type PlannedShot } from './plan.js';
import type { Site } from './site.js';

export interface PagesDrawing extends Omit<Drawing, 'config'> {
  planned: PlannedShot[];
  /** The site was given on the command line, so it stands in for the revision's `app` too. */
  hasTarget: boolean;
  /** Also find which pages the revision has. */
  wantsInventory: boolean;
  onShot(shot: ShotResult, done: number, total: number): void;
}

export interface DrawnPages {
  dir: string;
  problems: Record<string, string>;
  /** The paths of the revision's pages. */
  inventory: string[];
}

/** Draws the planned shots from the revision's own app, with today's settings and browser. */
export async function drawPages(site: Site, drawing: PagesDrawing): Promise<DrawnPages> {
  const { config, renderer } = site;
  const settings = ['check', drawingSettings(config), drawing.hasTarget];
  const baseline = await Baseline.open(config.root, { commit: drawing.revision.commit, renderer, settings });
  const missingFrom = ({ done }: Manifest): PlannedShot[] => {
    const drawn = new Set(done);
    return drawing.planned.filter((shot) => !drawn.has(unitOf(shot)));
  };
  const isComplete = (manifest: Manifest): boolean =>
    missingFrom(manifest).length === 0 && (!drawing.wantsInventory || manifest.inventory !== undefined);
  const problems: Record<string, string> = {};

  let manifest = await baseline.manifest();
  if (!isComplete(manifest)) {
    await withRevision({ ...drawing, config }, async (workspace) => {
      const planned = missingFrom(await baseline.manifest());
      const shots = await withOldSite(site, workspace, drawing, (old) =>
        drawInto(baseline, old, { ...drawing, planned }),
      );
      for (const shot of shots) if (!isSettled(shot)) problems[shot.name] = shot.message?.split('\n')[0] ?? '';
    });
    manifest = await baseline.manifest();
  }
  return { dir: baseline.images.dir, problems, inventory: manifest.inventory ?? [] };
}

function unitOf({ name, page }: PlannedShot): string {
  return `${name} ${page.path}`;
}

/** A page that the revision lacks stays so. Any other fault may pass, and is tried again next time. */
function isSettled({ outcome, message = '' }: ShotResult): boolean {
  return outcome === 'new' || /\bstatus 404\b/.test(message);
}

async function drawInto(baseline: Baseline, site: Site, drawing: PagesDrawing): Promise<ShotResult[]> {
  const { planned, wantsInventory, onShot } = drawing;
  const run = new RunFolder(scratchDir('drawn'));
  const goldens = new Goldens(site.config.root, scratchDir('none'));
  const court = { goldens, run, renderer: site.renderer, owner: 'check' } as const;
  const shots = await judgeAll(site, planned, (subject) => judgeShot(subject, court), onShot);
  const settled = shots.filter(isSettled);
  const names = new Set(settled.map(({ name }) => name));
  const inventory = wantsInventory ? (await findPages(site)).map((page) => page.path) : undefined;
  async function* images(): AsyncIterable<[string, Buffer]> {
    for (const { name, images } of settled) if (images.actual) yield [name, await run.readImage(images.actual)];
  }
  await baseline.add(images(), { done: planned.filter(({ name }) => names.has(name)).map(unitOf), inventory });
  return shots;
}

async function withOldSite<T>(
  site: Site,
  workspace: Workspace,
  drawing: PagesDrawing,
  use: (old: Site) => Promise<T>,
): Promise<T> {
  const own = !drawing.hasTarget && configFileIn(workspace.root) ? await loadConfig(workspace.root) : undefined;
  const settings = appIn(workspace, own?.app ?? site.config.app, own?.app ? workspace.root : site.config.root);
  const app = await startApp(settings, workspace.root, (_, text) => drawing.log(text));
  try {
    const config = { ...site.config, app: settings, pages: own ? own.pages : site.config.pages };
    return await Promise.race([use({ ...site, app, config }), app.died.then((why) => Promise.reject(why))]);
  } finally {
    await app.stop();
  }
}
