import type { WidthRange } from '../config/audit.js';
import { DOUBTS, type Doubt, type Lead, type Rule, type Sample } from '../page/audit/types.js';
import type { Plan } from './plan.js';

/** One key's unbroken stretch of sampled widths. */
export interface Stretch {
  key: string;
  rule: Rule;
  /** The doubts that the other widths have overcome. */
  doubts: Doubt[];
  /** Ascending, with the plainest lead at each. */
  sightings: { width: number; lead: Lead }[];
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

  /** `widestShowing` has, for each doubtful key, the greatest width that shows its elements. */
  stretches(widestShowing: Record<string, number>): Stretch[] {
    const { widths } = this;
    const keys = new Set([...this.samples.values()].flatMap(({ leads }) => leads.map(({ key }) => key)));
    return [...keys].flatMap((key) =>
      this.stretchesOf(key, [...DOUBTS], widths).flatMap(({ sightings }) => {
        const own = sightings.map(({ width }) => width);
        const clean = widths.find((width) => width > Math.max(...own));
        const isCleanWider = clean !== undefined && (widestShowing[key] ?? 0) >= clean;
        const overcome = isCleanWider ? (this.plan.breakpoints.has(clean) ? 2 : 3) : 1;
        return this.stretchesOf(key, DOUBTS.slice(0, overcome), own);
      }),
    );
  }

  private stretchesOf(key: string, doubts: Doubt[], widths: number[]): Stretch[] {
    const stretches: Stretch[] = [];
    let current: Stretch | undefined;
    for (const width of widths) {
      const lead = leadIn(this.samples.get(width), { key, doubts });
      if (lead && !current) stretches.push({ key, rule: lead.rule, doubts, sightings: [] });
      current = lead && stretches.at(-1);
      if (lead) current?.sightings.push({ width, lead });
    }
    return stretches;
  }

  /** The exact first and last width, by bisection. */
  async rangeOf(stretch: Stretch): Promise<WidthRange> {
    const own = stretch.sightings.map(({ width }) => width);
    return [await this.edge(stretch, Math.min(...own), -1), await this.edge(stretch, Math.max(...own), 1)];
  }

  private async edge(stretch: Stretch, start: number, direction: 1 | -1): Promise<number> {
    let inside = start;
    for (;;) {
      const outer = this.widths.filter((width) => (width - inside) * direction > 0);
      const next = direction > 0 ? outer[0] : outer.at(-1);
      if (next === undefined) return inside;
      if (leadIn(this.samples.get(next), stretch)) inside = next;
      else if (Math.abs(next - inside) === 1) return inside;
      else await this.at(Math.floor((inside + next) / 2));
    }
  }
}

/** An item drops alone for as many pixels as its neighbour is wide, and none is narrower than this. */
const SMALLEST_ITEM = 16;

export function leadIn(sample: Sample | undefined, { key, doubts }: Pick<Stretch, 'key' | 'doubts'>): Lead | undefined {
  return sample?.leads.find((lead) => lead.key === key && doubts.includes(lead.doubt));
}
