import type { WidthRange } from '../config/audit.js';
import { DOUBTS, type Exhibit } from '../page/audit/types.js';
import { breakpointsOf } from './breakpoints.js';
import { isConfirmed } from './confirm.js';
import { inPage } from './in-page.js';
import { drawExhibit } from './picture.js';
import { type Plan, planWidths } from './plan.js';
import { type Stretch, Sweep } from './sweep.js';
import type { Viewer } from './viewer.js';

/** A fault has to be this deep at some width. Its range then runs for as long as it is there at all. */
const NOTICEABLE_DEPTH = 3;
/** How many of a key's suspects are looked at, at one width, before it is given up there. */
const MOST_EXHIBITS = 3;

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
  const confirmed = await confirmAll(viewer, plan, stretches);
  const faults: Fault[] = [];
  for (const [stretch, evidence] of confirmed) {
    faults.push({ ...stretch, ...evidence, widths: await sweep.rangeOf(stretch) });
  }
  return { faults, drawn: sweep.widths.length };
}

/** Where it is plainest and deepest, then the middle of its stretch. */
function witnessesOf({ sightings }: Stretch): Stretch['sightings'] {
  const deep = sightings.filter(({ lead }) => lead.depth >= NOTICEABLE_DEPTH);
  const [worst] = deep.toSorted(
    (a, b) => DOUBTS.indexOf(a.lead.doubt) - DOUBTS.indexOf(b.lead.doubt) || b.lead.depth - a.lead.depth,
  );
  return [...new Set([worst, deep[deep.length >> 1]])].flatMap((sighting) => sighting ?? []);
}

async function confirmAll(viewer: Viewer, plan: Plan, stretches: Stretch[]): Promise<Map<Stretch, Evidence>> {
  const confirmed = new Map<Stretch, Evidence>();
  for (const round of [0, 1]) {
    const hearings = stretches
      .filter((stretch) => !confirmed.has(stretch))
      .flatMap((stretch) =>
        witnessesOf(stretch)
          .slice(round, round + 1)
          .map((witness) => ({ stretch, ...witness })),
      )
      .sort((a, b) => a.width - b.width);
    for (const { stretch, width, lead } of hearings) {
      await viewer.goTo(width, plan.slivers);
      const seen = await viewer.limited(examine(viewer, stretch));
      if (seen) confirmed.set(stretch, { ...seen, width, depth: lead.depth });
    }
  }
  return confirmed;
}

async function examine(
  { page }: Viewer,
  { key, rule, doubts }: Stretch,
): Promise<Pick<Evidence, 'exhibit' | 'picture'> | undefined> {
  try {
    for (let rank = 0; rank < MOST_EXHIBITS; rank++) {
      const exhibit = await inPage.call(page, 'exhibit', { key, doubts, rank, leastDepth: NOTICEABLE_DEPTH });
      if (!exhibit) break;
      if (await isConfirmed(page, exhibit)) return { exhibit, picture: await drawExhibit(page, exhibit, rule) };
    }
    return undefined;
  } finally {
    await inPage.call(page, 'leaveStage');
  }
}
