import path from 'node:path';
import type { Allowance } from '../config/skips.js';
import { count, indent } from '../host/text.js';
import { describes, isValidIn } from './account.js';
import { type Skip, testName } from './report.js';
import type { Sources } from './sources.js';
import { entryFor } from './table.js';

export interface FoundBypass extends Skip {
  /** `file:line`. */
  place: string;
}

/** Each direct use of `skip`, `fixme` or `only` in the spec files and in what they import. */
export function findBypasses(sources: Sources, specFiles: string[], root: string): FoundBypass[] {
  return sources.reachedFrom(specFiles).flatMap((file) =>
    (sources.scan(file)?.bypasses ?? []).map(({ component, line, titles }) => ({
      component,
      reason: 'it bypasses requireComponent',
      test: testName(root, file, titles),
      place: `${path.relative(root, file)}:${line}`,
    })),
  );
}

/** A skip is held to its entry's jobs when it happens. `only` leaves no such trace, so it is held to them here. */
export function unlistedBypasses(found: FoundBypass[], allowances: Allowance[], job: string): FoundBypass[] {
  return found.filter(
    (bypass) =>
      !allowances.some(
        (allowance) => describes(allowance, bypass) && (bypass.component !== 'test.only' || isValidIn(allowance, job)),
      ),
  );
}

export function describeBypasses(unlisted: FoundBypass[], job: string): string | undefined {
  const [first] = unlisted;
  if (!first) return undefined;
  return [
    `${count(unlisted.length, 'line bypasses', 'lines bypass')} requireComponent:`,
    indent(unlisted.map(({ place, component }) => `${place}  ${component}`).join('\n')),
    'Remove it, call requireComponent(name, reasonIfMissing), or add to `skips` in paintproof.config.ts:',
    indent(entryFor(first, job)),
  ].join('\n');
}
