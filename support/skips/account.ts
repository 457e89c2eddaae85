import type { Allowance } from '../config/skips.js';
import { covers, currentJob, HEADED_GOLDEN, whyRequired } from './components.js';
import type { Skip } from './report.js';

export interface AccountedSkip extends Skip {
  job: string;
  /** The entry that lets it skip. */
  allowance?: Allowance;
  /** Why it fails the run. */
  problem?: string;
}

/** `env` is what the tests ran with: it gives the job and the required components. Repeats count once. */
export function accountFor(skips: Skip[], allowances: Allowance[], env = process.env): AccountedSkip[] {
  const job = currentJob(env);
  const distinct = new Map(skips.map((skip) => [JSON.stringify([skip.component, skip.test, skip.reason]), skip]));
  return [...distinct.values()].map((skip) => {
    const required = whyRequired(skip.component, env);
    if (required) return { ...skip, job, problem: required };
    const listed = allowances.filter((allowance) => describes(allowance, skip));
    const allowance = listed.find((candidate) => isValidIn(candidate, job));
    if (allowance || skip.component === HEADED_GOLDEN) return { ...skip, job, allowance };
    return { ...skip, job, problem: listed.length > 0 ? `not listed for the job ${job}` : 'not listed' };
  });
}

export function unaccounted(skips: AccountedSkip[]): AccountedSkip[] {
  return skips.filter(({ problem }) => problem);
}

/** The entries for these jobs that describe none of the skips. Only a full run can tell. */
export function unusedAllowances(allowances: Allowance[], skips: Skip[], jobs: string[]): Allowance[] {
  return allowances.filter(
    (allowance) => jobs.some((job) => isValidIn(allowance, job)) && !skips.some((skip) => describes(allowance, skip)),
  );
}

/** Whatever the job. */
export function describes({ component, test: pattern }: Allowance, skip: Skip): boolean {
  if (!covers(component, skip.component)) return false;
  if (pattern === undefined) return true;
  if (skip.test === undefined) return false;
  if (typeof pattern !== 'string') return skip.test.search(pattern) >= 0;
  const typeable = (text: string): string => text.normalize().replaceAll('›', '>');
  return matchesWildcards(`*${typeable(pattern)}*`, typeable(skip.test));
}

export function isValidIn({ jobs, runsIn }: Allowance, job: string): boolean {
  return runsIn !== job && jobs.some((pattern) => matchesWildcards(pattern, job));
}

/** Titles are full of brackets and slashes, so `*` is the only special character. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}
