import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { startApp } from '../app/app.js';
import { Baseline, drawingSettings, type Manifest } from '../baseline/cache.js';
import { type Drawing, withRevision } from '../baseline/workspace.js';
import type { AppSettings } from '../config/app.js';
import { configFileIn, loadConfig } from '../config/load.js';
import { Goldens } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { isInside } from '../host/files.js';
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
      for (const { name, outcome, message } of shots) if (outcome !== 'new' && message) problems[name] = message;
    });
    manifest = await baseline.manifest();
  }
  return { dir: baseline.images.dir, problems, inventory: manifest.inventory ?? [] };
}

function unitOf({ name, page }: PlannedShot): string {
  return `${name} ${page.path}`;
}

async function drawInto(baseline: Baseline, site: Site, drawing: PagesDrawing): Promise<ShotResult[]> {
  const { planned, wantsInventory, onShot } = drawing;
  const run = new RunFolder(scratchDir('drawn'));
  const goldens = new Goldens(site.config.root, scratchDir('none'));
  const court = { goldens, run, renderer: site.renderer, owner: 'check' } as const;
  const shots = await judgeAll(site, planned, (subject) => judgeShot(subject, court), onShot);
  // A page that the revision lacks stays so. Any other fault may pass, and is tried again next time.
  const settled = shots.filter(({ outcome, message }) => outcome === 'new' || /\bstatus 404\b/.test(message ?? ''));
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
  const settings = movedTo(workspace, own?.app ?? site.config.app, own?.app ? workspace.root : site.config.root);
  const app = await startApp(settings, workspace.root, (_, text) => drawing.log(text));
  try {
    const config = { ...site.config, app: settings, pages: own ? own.pages : site.config.pages };
    return await Promise.race([use({ ...site, app, config }), app.died.then((why) => Promise.reject(why))]);
  } finally {
    await app.stop();
  }
}

/** Left as it is, an address or a folder outside the workspace would have the working tree compared with itself. */
function movedTo(workspace: Workspace, app: AppSettings, root: string): AppSettings {
  refuseRunningApp(app);
  if (!app.dir) return app;
  const { top } = workspace.snapshot.repository;
  const given = path.resolve(root, app.dir);
  const real = existsSync(given) ? realpathSync(given) : given;
  const folder = path.relative(isInside(workspace.top, real) ? workspace.top : top, real);
  const dir = path.join(workspace.top, folder);
  if (!isInside(workspace.top, dir))
    throw new Refusal(`${real} is outside the repository.`, 'Check a folder inside it.');
  if (app.build || existsSync(dir)) return { ...app, dir };
  throw new Refusal(
    `It has no folder ${folder}.`,
    'If a build makes that folder, set app.build in paintproof.config.ts.',
  );
}

export function refuseRunningApp({ url }: AppSettings): void {
  if (!url) return;
  throw new Refusal(
    'An app that is already running cannot be built from another revision.',
    'Set app.serve or app.dir in paintproof.config.ts, in place of a URL.',
  );
}
