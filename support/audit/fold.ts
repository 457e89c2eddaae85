import type { Rule } from '../page/audit/types.js';
import type { Fault } from './faults.js';
import { covers, overlap } from './range.js';

export interface FoldedFault extends Fault {
  /** The other symptoms of the same fault. */
  symptoms: Fault[];
}

/** Causes before their effects, for symptoms that last equally long. */
const PRECEDENCE: Rule[] = ['off-screen', 'cut-off', 'spill', 'collision', 'narrow-range', 'stray-wrap'];

/** One misplaced element often breaks several rules. The symptom that lasts longest stands for the rest. */
export function fold(faults: Fault[]): FoldedFault[] {
  const lengthOf = ({ widths: [from, to] }: Fault): number => to - from;
  const rankOf = ({ rule, sightings }: Fault): number =>
    PRECEDENCE.indexOf(rule) + (sightings.some(({ lead }) => lead.doubt === 'none') ? 0 : PRECEDENCE.length);
  const folded: FoldedFault[] = [];
  for (const fault of faults.toSorted((a, b) => lengthOf(b) - lengthOf(a) || rankOf(a) - rankOf(b))) {
    const host = folded.find((candidate) => isSymptomOf(candidate, fault));
    if (!host) folded.push({ ...fault, symptoms: [] });
    else if (host.rule !== fault.rule || covers(host.widths, fault.widths)) host.symptoms.push(fault);
    else host.widths = [Math.min(host.widths[0], fault.widths[0]), Math.max(host.widths[1], fault.widths[1])];
  }
  return folded.sort((a, b) => a.widths[0] - b.widths[0] || a.exhibit.region.y - b.exhibit.region.y);
}

function isSymptomOf(host: FoldedFault, fault: Fault): boolean {
  if (fault.rule === 'narrow-range') return false;
  const isWithin = covers(host.widths, fault.widths);
  const isAkin = [host, ...host.symptoms].some((known) => areRelated(known, fault));
  if (host.rule === 'narrow-range') return isWithin && fault.rule === 'stray-wrap';
  if (host.rule !== fault.rule) return isAkin && isWithin && host.rule !== 'stray-wrap';
  // The bands of a page with a fixed width all leave the screen together.
  const leavesAlong = fault.rule === 'off-screen' && isWithin && Math.abs(host.depth - fault.depth) <= 2;
  const isTwin = covers(fault.widths, host.widths) && isWithin && kindOf(host) === kindOf(fault);
  return (
    leavesAlong ||
    isTwin ||
    ((isAkin || host.key === fault.key) && overlap(host.widths, [fault.widths[0] - 1, fault.widths[1] + 1]))
  );
}

/** The last step of its key: one component, wherever on the page it is used. */
function kindOf({ key }: Fault): string | undefined {
  return key.split(' ').at(-1);
}

function areRelated({ exhibit: a }: Fault, { exhibit: b }: Fault): boolean {
  return a.places.some((place) => b.places.some((other) => place.startsWith(other) || other.startsWith(place)));
}
