import type { WidthRange } from '../config/audit.js';

export function overlap([from, to]: WidthRange, [otherFrom, otherTo]: WidthRange): boolean {
  return from <= otherTo && otherFrom <= to;
}

export function covers([from, to]: WidthRange, [innerFrom, innerTo]: WidthRange, slack = 0): boolean {
  return from - slack <= innerFrom && innerTo <= to + slack;
}
