import { requestLogOf } from '../capture/requests.js';
import { PATIENCE_AFTER_ACTION_MS, PATIENCE_AFTER_LOAD_MS } from '../capture/settle.js';
import { refuseErrorPage } from '../capture/shot.js';
import { runStep } from '../check/camera.js';
import type { Site } from '../check/site.js';
import { visitOf } from '../check/visit.js';
import type { WidthRange } from '../config/audit.js';
import type { PageSettings } from '../config/pages.js';
import { Refusal } from '../host/errors.js';
import { type Fault, findFaults } from './faults.js';
import { inPage } from './in-page.js';
import { viewerOf } from './inspect.js';
import { leadIn } from './sweep.js';
import type { Viewer } from './viewer.js';

type Opener = <T>(width: number, use: (viewer: Viewer) => Promise<T>) => Promise<T>;

/** The faults of one page of a site, across a range of widths. */
export async function auditPage(
  site: Site,
  settings: PageSettings,
  range: WidthRange,
): Promise<{ faults: Fault[]; drawn: number }> {
  const open = openerOf(site, settings);
  // A step is most often written for the desktop layout, and may not find its button on a phone's.
  const loadedAt = settings.before ? (settings.widths?.at(-1) ?? range[1]) : range[0];
  const { faults, drawn, isScripted } = await open(loadedAt, async (viewer) => {
    const found = await findFaults(viewer, range);
    if (await inPage.call(viewer.page, 'isBlank')) refuseBlank(settings);
    return { ...found, isScripted: await viewer.page.evaluate<boolean>('document.scripts.length > 0') };
  });
  return { drawn, faults: isScripted && !settings.before ? await thatALoadShows(faults, loadedAt, open) : faults };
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
