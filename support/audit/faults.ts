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

/** Geometry proposes at each planned width, pixels confirm, and bisection finds the ends. The page stays resized. */
export async function findFaults(viewer: Viewer, range: WidthRange): Promise<{ faults: Fault[]; drawn: number }> {
  const { page } = viewer;
  const breakpoints = range[0] < range[1] ? await viewer.limited(breakpointsOf(page, viewer.height)) : [];
  const plan = planWidths(range, breakpoints);
  const sweep = new Sweep(plan, (width) => viewer.survey(width, plan.slivers));
  await sweep.run();

  const stretches = sweep.stretches(await inPage.call(page, 'widestShowing'));
  const faults: Fault[] = [];
  for (const { stretch, evidence, absorbed } of await confirmAll(viewer, plan, stretches)) {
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
async function confirmAll(viewer: Viewer, plan: Plan, stretches: Stretch[]): Promise<Confirmed[]> {
  const confirmed: Confirmed[] = [];
  let open = stretches
    .toSorted((a, b) => b.sightings.length - a.sightings.length)
    .flatMap((stretch) => witnessesOf(stretch).map((witness) => ({ stretch, ...witness })));
  while (open.length > 0) {
    const round = [...new Map(open.toReversed().map((hearing) => [hearing.stretch.key, hearing])).values()];
    open = open.filter((hearing) => !round.includes(hearing));
    for (const { stretch, width, lead } of round.sort((a, b) => a.width - b.width)) {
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
