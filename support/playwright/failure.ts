import type { ExpectMatcherState } from '@playwright/test';

export interface Failure {
  matcher: string;
  receiver: 'page' | 'locator';
  /** Shown as aligned `Label: value` lines. Those without a value are left out. */
  facts: Record<string, string | undefined>;
  details?: string[];
}

/** Every paintproof matcher fails in this one form, which is Playwright's own. */
export function formatFailure(state: ExpectMatcherState, { matcher, receiver, facts, details = [] }: Failure): string {
  const heading = `${state.utils.matcherHint(matcher, receiver, '', { isNot: state.isNot })} failed`;
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  const width = Math.max(...known.map(([label]) => label.length)) + 2;
  const table = known.map(([label, value]) => `${label}:`.padEnd(width) + value).join('\n');
  return [heading, table, details.join('\n')].filter(Boolean).join('\n\n');
}
