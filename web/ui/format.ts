import type { ListedOutcome } from '../server/api.js';

/** In the order in which they are listed. */
export const OUTCOME_LABELS: Record<ListedOutcome, string> = {
  changed: 'changed',
  new: 'new',
  unstable: 'unstable',
  error: 'failed',
  orphaned: 'orphaned',
  skipped: 'not compared',
  same: 'unchanged',
};

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function dateOf(iso: string): string {
  return DATE.format(new Date(iso));
}
