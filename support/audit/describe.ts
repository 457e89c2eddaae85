// The review UI bundles this file, so it imports nothing of Node's.
import type { WidthRange } from '../config/audit.js';
import { count } from '../host/wording.js';
import type { Finding } from './finding.js';

export function describeRange([from, to]: WidthRange): string {
  return from === to ? `${from} px` : `${from}-${to} px`;
}

/** What follows a finding's heading, a line each. */
export function describeFinding({ message, width, selectors, repeats, symptoms }: Finding): string[] {
  return [
    `At ${width} px, ${message}`,
    ...selectors.map((selector) => `  ${selector}`),
    ...(repeats > 0 ? [`The same in ${count(repeats, 'more place')} on the page.`] : []),
    ...symptoms.map((symptom) => `With it, ${symptom.rule} at ${describeRange(symptom.widths)}: ${symptom.message}`),
  ];
}
