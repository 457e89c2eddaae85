import type { WidthRange } from '../config/audit.js';
import { DOUBTS, type Exhibit } from '../page/audit/types.js';
import { breakpointsOf } from './breakpoints.js';
import { isConfirmed } from './confirm.js';
import { inPage } from './in-page.js';
import { drawExhibit } from './picture.js';
import { type Plan, planWidths } from './plan.js';
import { covers } from './range.js';
import { NOTICEABLE_DEPTH, type Sighting, type Stretch, Sweep, spanOf } from './sweep.js';
import type { Viewer } from './viewer.js';

/** How many of a part's suspects are looked at, at one width, before it is given up there. */
const MOST_EXHIBITS = 2;

interface Evidence {
  /** Where the pixels confirmed it. */
  width: number;
  depth: number;
  exhibit: Exhibit;
  picture: Buffer;
}

export interface Fault extends Stretch, Evidence {
  widths: WidthRange;
}

/** The first width that scripts commonly take for a desktop's. */
export const DESKTOP_FROM = 768;

/**
 * Geometry proposes at each planned width, pixels confirm, and bisection finds the ends. The page stays resized.
 * `desktop` is the same page in another tab, for the greater widths.
 */
export async function findFaults(
  viewer: Viewer,
  range: WidthRange,
  desktop = viewer,
): Promise<{ faults: Fault[]; drawn: number }> {
  const viewers = [...new Set([viewer, desktop])];
  const listed = range[0] < range[1] ? viewers.map((each) => each.limited(breakpointsOf(each.page, each.height))) : [];
  const plan = planWidths(range, (await Promise.all(listed)).flat());
  // A sliver is compared with both of its neighbours in one tab.
  const sliver = plan.slivers.find(([from, to]) => from <= DESKTOP_FROM && DESKTOP_FROM <= to + 1);
  const viewerAt = (width: number): Viewer => (width >= (sliver ? sliver[1] + 2 : DESKTOP_FROM) ? desktop : viewer);
  const sweep = new Sweep(plan, (width) => viewerAt(width).survey(width, plan.slivers));
  await sweep.run();

  const showing = await Promise.all(viewers.map(({ page }) => inPage.call(page, 'widestShowing', sweep.places)));
  const stretches = sweep.stretches(Object.assign({}, ...showing));
  const faults: Fault[] = [];
  for (const { stretch, evidence, absorbed } of await confirmAll(viewerAt, plan, stretches)) {
    faults.push({ ...stretch, ...evidence, widths: await sweep.rangeOf([stretch, ...absorbed]) });
  }
  return { faults, drawn: sweep.widths.length };
}

/** Where it is plainest and deepest, then the middle of its stretch. */
function witnessesOf({ sightings }: Stretch): Sighting[] {
  const deep = sightings.filter(({ lead }) => lead.depth >= NOTICEABLE_DEPTH);
  const [worst] = deep.toSorted(
    (a, b) => DOUBTS.indexOf(a.lead.doubt) - DOUBTS.indexOf(b.lead.doubt) || b.lead.depth - a.lead.depth,
  );
  return [...new Set([worst, deep[deep.length >> 1]])].flatMap((sighting) => sighting ?? []);
}

interface Confirmed {
  stretch: Stretch;
  evidence: Evidence;
  /** The stretches of the same key that lie within it, and so need no proof of their own. */
  absorbed: Stretch[];
}

/** In rounds, each with the longest open stretch of every key, so that a round visits a width only once. */
async function confirmAll(viewerAt: (width: number) => Viewer, plan: Plan, stretches: Stretch[]): Promise<Confirmed[]> {
  const confirmed: Confirmed[] = [];
  let open = stretches
    .toSorted((a, b) => b.sightings.length - a.sightings.length)
    .flatMap((stretch) => witnessesOf(stretch).map((witness) => ({ stretch, ...witness })));
  while (open.length > 0) {
    const round = [...new Map(open.toReversed().map((hearing) => [hearing.stretch.key, hearing])).values()];
    open = open.filter((hearing) => !round.includes(hearing));
    for (const { stretch, width, lead } of round.sort((a, b) => a.width - b.width)) {
      const viewer = viewerAt(width);
      await viewer.goTo(width, plan.slivers);
      const seen = await viewer.limited(examine(viewer, stretch));
      if (!seen) continue;
      const isWithin = (other: Stretch): boolean => other.key === stretch.key && covers(spanOf(stretch), spanOf(other));
      const absorbed = open.map((hearing) => hearing.stretch).filter(isWithin);
      confirmed.push({ stretch, evidence: { ...seen, width, depth: lead.depth }, absorbed });
      open = open.filter((hearing) => !isWithin(hearing.stretch));
    }
  }
  return confirmed;
}

async function examine(
  { page }: Viewer,
  { key, part, rule, doubts }: Stretch,
): Promise<Pick<Evidence, 'exhibit' | 'picture'> | undefined> {
  try {
    for (let rank = 0; rank < MOST_EXHIBITS; rank++) {
      const exhibit = await inPage.call(page, 'exhibit', { key, part, doubts, rank, leastDepth: NOTICEABLE_DEPTH });
      if (!exhibit) break;
      if (await isConfirmed(page, exhibit)) return { exhibit, picture: await drawExhibit(page, exhibit, rule) };
    }
    return undefined;
  } finally {
    await inPage.call(page, 'leaveStage');
  }
}
