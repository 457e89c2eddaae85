import type { WidthRange } from '../config/audit.js';
import { groupBy } from '../host/maps.js';
import { DOUBTS, type Doubt, type Lead, type Rule, type Sample } from '../page/audit/types.js';
import type { Plan } from './plan.js';

/** A fault has to be this deep at some width. Its range then runs for as long as it is there at all. */
export const NOTICEABLE_DEPTH = 3;
/** An item drops alone for as many pixels as its neighbour is wide, and none is narrower than this. */
const SMALLEST_ITEM = 16;

export interface Sighting {
  width: number;
  lead: Lead;
}

interface LeadFilter {
  part: string;
  /** The doubts that the other widths have overcome. */
  doubts: Doubt[];
  /** The depth that it has even where nothing is wrong. */
  floor: number;
}

/** One part's unbroken stretch of sampled widths. */
export interface Stretch extends LeadFilter {
  key: string;
  rule: Rule;
  /** Ascending, with the plainest lead at each. */
  sightings: Sighting[];
}

/** The samples of one page. It asks for no width twice. */
export class Sweep {
  private readonly samples = new Map<number, Sample>();

  constructor(
    private readonly plan: Plan,
    private readonly survey: (width: number) => Promise<Sample>,
  ) {}

  get widths(): number[] {
    return [...this.samples.keys()].sort((a, b) => a - b);
  }

  get places(): string[] {
    return [...new Set([...this.samples.values()].flatMap(({ leads }) => leads.flatMap(({ places }) => places)))];
  }

  private async at(width: number): Promise<Sample> {
    const sample = this.samples.get(width) ?? (await this.survey(width));
    this.samples.set(width, sample);
    return sample;
  }

  /** Upwards, since what a script has sized tends to grow with the window but not to shrink. */
  async run(): Promise<void> {
    const { widths, slivers, breakpoints } = this.plan;
    const inSliver = (width: number): boolean => slivers.some(([from, to]) => width >= from && width <= to);
    for (const [index, width] of widths.entries()) {
      if (inSliver(width)) continue;
      await this.at(width);
      const sliver = slivers.find(([, to]) => to === width - 1);
      for (const inner of widths) if (sliver && inner >= sliver[0] && inner <= sliver[1]) await this.at(inner);
      const previous = widths[index - 1];
      if (previous !== undefined && !breakpoints.has(width)) await this.seekStrays(previous, width);
    }
  }

  /** A row that is whole at one width and in pieces at another has dropped one item alone somewhere between. */
  private async seekStrays(low: number, high: number): Promise<void> {
    const [below, above] = [await this.at(low), await this.at(high)];
    const isUnexplained = ([key, broken]: [string, number]): boolean =>
      broken > (above.brokenRows[key] ?? 0) && !below.leads.some((lead) => lead.key === key);
    if (high - low <= SMALLEST_ITEM || !Object.entries(below.brokenRows).some(isUnexplained)) return;
    const middle = Math.floor((low + high) / 2);
    await this.seekStrays(low, middle);
    await this.seekStrays(middle, high);
  }

  /** `widestShowing` has, for each of `places`, the greatest width that shows the element there. */
  stretches(widestShowing: Record<string, number>): Stretch[] {
    const { widths } = this;
    const all = widths.flatMap((width) => this.samples.get(width)?.leads ?? []);
    return [...groupBy(all, ({ part }) => part)].flatMap(([part, leads]) => {
      const floor = restingDepthOf(leads);
      return this.stretchesOf({ part, floor, doubts: [...DOUBTS] }, widths).flatMap(({ sightings }) => {
        const firmest = this.doubtOvercome(sightings.at(-1) as Sighting, widestShowing);
        const doubts = DOUBTS.slice(0, DOUBTS.indexOf(firmest) + 1);
        return this.stretchesOf(
          { part, floor, doubts },
          sightings.map(({ width }) => width),
        );
      });
    });
  }

  private doubtOvercome(last: Sighting, widestShowing: Record<string, number>): Doubt {
    const clean = this.widths.find((width) => width > last.width);
    if (clean === undefined || last.lead.places.some((place) => (widestShowing[place] ?? 0) < clean)) return 'none';
    if (this.plan.breakpoints.has(clean)) return 'if-clean-wider';
    return last.lead.depth <= clean - last.width + 1 ? 'if-continuous' : 'if-gradual';
  }

  private stretchesOf(filter: LeadFilter, widths: number[]): Stretch[] {
    const stretches: Stretch[] = [];
    let current: Stretch | undefined;
    for (const width of widths) {
      const lead = leadIn(this.samples.get(width), filter);
      if (lead && !current) stretches.push({ ...filter, key: lead.key, rule: lead.rule, sightings: [] });
      current = lead && stretches.at(-1);
      if (lead) current?.sightings.push({ width, lead });
    }
    return stretches;
  }

  /** The exact first and last width at which any of these overlapping stretches goes on, by bisection. */
  async rangeOf(stretches: Stretch[]): Promise<WidthRange> {
    const spans = stretches.map(spanOf);
    const [from, to] = [Math.min(...spans.map(([first]) => first)), Math.max(...spans.map(([, last]) => last))];
    const reaching = (end: number): Stretch[] => stretches.filter((stretch) => spanOf(stretch).includes(end));
    return [await this.edge(reaching(from), from, -1), await this.edge(reaching(to), to, 1)];
  }

  private async edge(stretches: Stretch[], start: number, direction: 1 | -1): Promise<number> {
    let inside = start;
    for (;;) {
      const outer = this.widths.filter((width) => (width - inside) * direction > 0);
      const next = direction > 0 ? outer[0] : outer.at(-1);
      if (next === undefined) return inside;
      if (stretches.some((stretch) => leadIn(this.samples.get(next), stretch))) inside = next;
      else if (Math.abs(next - inside) === 1) return inside;
      else await this.at(Math.floor((inside + next) / 2));
    }
  }
}

export function spanOf({ sightings }: Stretch): WidthRange {
  return [sightings[0]?.width ?? 0, sightings.at(-1)?.width ?? 0];
}

/** A slight overlap that stays the same from width to width is how the page is built, and no part of a fault. */
function restingDepthOf(leads: Lead[]): number {
  const depths = leads.map(({ depth }) => depth);
  const isResting = (depth: number, index: number): boolean =>
    depth < NOTICEABLE_DEPTH &&
    Math.abs(depth - (depths[index + 2] ?? 0)) < 0.1 &&
    Math.abs(depth - (depths[index + 1] ?? 0)) < 0.1;
  return Math.max(0, ...depths.filter(isResting).map((depth) => depth + 0.1));
}

export function leadIn(sample: Sample | undefined, { part, doubts, floor }: LeadFilter): Lead | undefined {
  return sample?.leads.find((lead) => lead.part === part && lead.depth > floor && doubts.includes(lead.doubt));
}
