import { still } from '../capture/prepare.js';
import { requestLogOf } from '../capture/requests.js';
import { PATIENCE_AFTER_ACTION_MS, PATIENCE_AFTER_LOAD_MS } from '../capture/settle.js';
import { refuseErrorPage } from '../capture/shot.js';
import { runStep } from '../check/camera.js';
import type { Site } from '../check/site.js';
import { visitOf } from '../check/visit.js';
import type { WidthRange } from '../config/audit.js';
import type { PageSettings } from '../config/pages.js';
import { Refusal } from '../host/errors.js';
import { DESKTOP_FROM, type Fault, findFaults } from './faults.js';
import { inPage } from './in-page.js';
import { viewerOf } from './inspect.js';
import { leadIn } from './sweep.js';
import type { Viewer } from './viewer.js';

type Opener = <T>(width: number, use: (viewer: Viewer) => Promise<T>) => Promise<T>;

type Result = { faults: Fault[]; drawn: number };

/** Past any tablet's width, and low enough for most of the desktop's widths to be reached by growing. */
const DESKTOP_LOAD = 1025;

/** The faults of one page of a site, across a range of widths. */
export async function auditPage(site: Site, settings: PageSettings, range: WidthRange): Promise<Result> {
  const open = openerOf(site, settings);
  const [from, to] = range;
  const sweep = async (viewer: Viewer, desktop = viewer): Promise<Result> => {
    const found = await findFaults(viewer, range, desktop);
    const areBlank = await Promise.all([viewer, desktop].map(({ page }) => inPage.call(page, 'isBlank')));
    if (areBlank.every(Boolean)) refuseBlank(settings);
    return found;
  };
  // A step is most often written for the desktop layout, and may not find its button on a phone's.
  if (settings.before) return open(settings.widths?.at(-1) ?? to, sweep);
  if (from === to) return open(from, sweep);

  return openResizable(open, from, async (viewer) => {
    if (!(await isScripted(viewer))) return sweep(viewer);
    const { faults, drawn } =
      from < DESKTOP_FROM && to >= DESKTOP_FROM
        ? await openResizable(open, Math.min(DESKTOP_LOAD, to), (desktop) => sweep(viewer, desktop))
        : await sweep(viewer);
    return { drawn, faults: await thatALoadShows(faults, from, open) };
  });
}

function isScripted({ page }: Viewer): Promise<boolean> {
  return page.evaluate('document.scripts.length > 0');
}

/** A page that is not the same after a resize and its reversal is loaded again, and then told of no resize. */
function openResizable<T>(open: Opener, width: number, use: (viewer: Viewer) => Promise<T>): Promise<T> {
  return open(width, async (viewer) => {
    if (!(await isScripted(viewer))) return use(viewer);
    await inPage.call(viewer.page, 'markLayout');
    for (const next of [width + 1, width]) await viewer.resize(next);
    if (await inPage.call(viewer.page, 'isAsMarked')) return use(viewer);
    return open(width, async (fresh) => {
      await still.call(fresh.page, 'withholdResizeEvents');
      return use(fresh);
    });
  });
}

function refuseBlank({ allowBlank }: PageSettings): void {
  if (allowBlank) return;
  throw new Refusal(
    'The page shows nothing at any width, so there is nothing to audit.',
    'Mend it, leave it out of `pages`, or set `allowBlank: true` for it.',
  );
}

function openerOf({ config, app, tabs }: Site, settings: PageSettings): Opener {
  const { path, before, status } = settings;
  const patience = before ? PATIENCE_AFTER_ACTION_MS : PATIENCE_AFTER_LOAD_MS;
  const { timeout, ignoreRequests, audit } = config;
  return (width, use) =>
    tabs.visit({ ...visitOf(config, app, settings, width), alone: true }, async (page) => {
      await runStep(page, settings, config);
      const wholePage = settings.fullPage ?? config.fullPage ?? true;
      const viewer = await viewerOf(page, { timeout, ignoreRequests, path, ignore: audit.ignore, patience, wholePage });
      refuseErrorPage(requestLogOf(page).status, status);
      return use(viewer);
    });
}

/**
 * A script that lays a page out once, on load, leaves it wrong after a resize. A reader who opens the page
 * at that width sees no such thing, so each fault must also be there after a load within its range.
 */
async function thatALoadShows(faults: Fault[], loadedAt: number, open: Opener): Promise<Fault[]> {
  const isAt = ({ sightings }: Fault, width: number): boolean => sightings.some((seen) => seen.width === width);
  const real = new Set(faults.filter((fault) => fault.rule === 'narrow-range' || isAt(fault, loadedAt)));
  let waiting = faults.filter((fault) => !real.has(fault));
  for (let [next] = waiting; next; [next] = waiting) {
    const { width } = next;
    const sample = await open(width, (viewer) => viewer.survey(width));
    for (const fault of waiting) if (isAt(fault, width) && leadIn(sample, fault)) real.add(fault);
    waiting = waiting.filter((fault) => fault.width !== width && !real.has(fault));
  }
  return faults.filter((fault) => real.has(fault));
}
