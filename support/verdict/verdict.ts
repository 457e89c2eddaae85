import path from 'node:path';
import type { Allowance } from '../config/skips.js';
import { count } from '../host/text.js';
import type { Counts } from '../runs/verdict-entry.js';
import { type AccountedSkip, accountFor, unaccounted, unusedAllowances } from '../skips/account.js';
import { type FoundBypass, findBypasses, unlistedBypasses } from '../skips/bypasses.js';
import { currentJob, STRAY_SPEC } from '../skips/components.js';
import type { Skip } from '../skips/report.js';
import { Sources } from '../skips/sources.js';
import { readArguments } from './arguments.js';
import { type ReportedTest, specFilesOf, type TestReport } from './report.js';
import { findStraySpecs } from './strays.js';

export interface Verdict {
  counts: Counts;
  /** Nothing but `--shard` narrowed the run. */
  isWhole: boolean;
  /** Why the run fails, whatever Playwright made of it. */
  problems: string[];
  skips: AccountedSkip[];
  /** The direct uses of `skip`, `fixme` and `only` that no entry lists. */
  bypasses: FoundBypass[];
  unusedSkips: Allowance[];
  assertedNothing: string[];
  /** Files that Playwright loaded and the scan could not read. */
  unscanned: string[];
}

export interface Evidence {
  report: TestReport;
  /** The lines of the skip report. */
  written: Skip[];
  /** What follows `playwright test`. */
  args: string[];
  allowances: Allowance[];
  env?: NodeJS.ProcessEnv;
}

export const NO_VERDICT: Verdict = {
  counts: { passed: 0, failed: 0, skipped: 0 },
  isWhole: false,
  problems: [],
  skips: [],
  bypasses: [],
  unusedSkips: [],
  assertedNothing: [],
  unscanned: [],
};

export async function reachVerdict({ report, written, args, allowances, env }: Evidence): Promise<Verdict> {
  const { root, tests, status } = report;
  const { isWhole, options } = readArguments(args);
  const sources = new Sources();
  const job = currentJob(env);
  const files = specFilesOf(tests);
  const found = findBypasses(sources, files, root);
  const bypasses = unlistedBypasses(found, allowances, job);
  const strays = (isWhole ? await findStraySpecs(report, sources) : []).map((file) => ({
    component: STRAY_SPEC,
    reason: 'no project picks this file up; see testDir, testMatch and testIgnore',
    test: path.relative(root, file),
  }));
  const skips = accountFor([...tests.flatMap(({ skip }) => skip ?? []), ...written, ...strays], allowances, env);
  const sawEverything = isWhole && !found.some(({ component }) => component === 'test.only');
  const silent = tests.filter(({ outcome, hasAsserted, isSetUp }) => outcome === 'passed' && !hasAsserted && !isSetUp);
  return {
    counts: countsOf(tests),
    problems: problemsOf(report, unaccounted(skips), bypasses),
    skips,
    bypasses,
    isWhole: sawEverything,
    unusedSkips:
      sawEverything && status === 'passed' && !options.shard
        ? unusedAllowances(allowances, [...skips, ...found], [job])
        : [],
    assertedNothing: [...new Set(silent.map(({ name }) => name))],
    unscanned: sources
      .reachedFrom(files)
      .filter((file) => !sources.scan(file))
      .map((file) => path.relative(root, file)),
  };
}

export function countsOf(tests: ReportedTest[]): Counts {
  const [passed = 0, failed = 0] = ['passed', 'failed'].map(
    (one) => tests.filter(({ outcome }) => outcome === one).length,
  );
  return { passed, failed, skipped: tests.length - passed - failed };
}

function problemsOf({ tests, status }: TestReport, open: AccountedSkip[], bypasses: FoundBypass[]): string[] {
  const hasRun = tests.some(({ outcome, isSetUp }) => outcome === 'failed' || (outcome === 'passed' && !isSetUp));
  const abandoned = status === 'passed' ? tests.filter(({ outcome }) => outcome === 'not run') : [];
  const strays = open.filter(({ component }) => component === STRAY_SPEC);
  const skips = open.length - strays.length;
  return [
    !hasRun && 'No test ran, so nothing was checked.',
    abandoned[0] && `${count(abandoned.length, 'test')} did not run, such as ${abandoned[0].name}.`,
    skips > 0 && `${count(skips, 'skip is', 'skips are')} not accounted for.`,
    strays[0] &&
      `${count(strays.length, 'spec file is', 'spec files are')} picked up by no project, such as ${strays[0].test}.`,
    bypasses[0] &&
      `${count(bypasses.length, 'line bypasses', 'lines bypass')} requireComponent, such as ${bypasses[0].place}.`,
  ].filter((problem) => typeof problem === 'string');
}
