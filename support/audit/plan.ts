import type { WidthRange } from '../config/audit.js';

/** Each regular width is this many times the one before. Layouts are tightest, and so tried most, when narrow. */
const STRIDE = 1.06;
/** A layout that lasts no longer than this is an accident. */
const FEW_PIXELS = 8;

export interface Plan {
  /** Ascending: both ends, both sides of each breakpoint, and regular steps between. */
  widths: number[];
  breakpoints: Set<number>;
  /** Stretches of a few pixels between two breakpoints. */
  slivers: WidthRange[];
}

export function planWidths([from, to]: WidthRange, breakpoints: number[]): Plan {
  const inside = [...new Set(breakpoints)].filter((width) => width > from && width <= to).sort((a, b) => a - b);
  const starts = [from, ...inside];
  const widths = starts.flatMap((start, index) => stepsBetween(start, (starts[index + 1] ?? to + 1) - 1));
  return { widths, breakpoints: new Set(inside), slivers: sliversOf(inside) };
}

function stepsBetween(first: number, last: number): number[] {
  const steps = Math.max(1, Math.ceil(Math.log(last / first) / Math.log(STRIDE)));
  const widths = Array.from({ length: steps + 1 }, (_, step) => Math.round(first * (last / first) ** (step / steps)));
  return [...new Set(widths)];
}

function sliversOf(breakpoints: number[]): WidthRange[] {
  const slivers: WidthRange[] = [];
  for (const [index, start] of breakpoints.entries()) {
    const last = slivers.at(-1);
    const end = breakpoints.slice(index + 1).findLast((width) => width - start <= FEW_PIXELS);
    if (end !== undefined && (!last || start > last[1] + 1)) slivers.push([start, end - 1]);
  }
  return slivers;
}
