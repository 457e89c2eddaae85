import type { FullConfig, FullResult, Suite, TestCase, TestStep } from '@playwright/test/reporter';
import { type Skip, testName } from '../skips/report.js';
import {
  type FilePattern,
  ORIGIN_ANNOTATION,
  type ReportedTest,
  SKIP_ANNOTATION,
  type TestReport,
} from '../verdict/report.js';
import { currentSession, projectRoot } from './session.js';

export interface ObservedRun {
  config: FullConfig;
  suite: Suite;
  errors: string[];
}

export function reportOf({ config, suite, errors }: ObservedRun, status: FullResult['status']): TestReport {
  const root = projectRoot(config);
  const setUps = setUpsOf(suite);
  const tests = suite.suites.flatMap(({ title: project, suites }) =>
    suites.flatMap((fileSuite) =>
      fileSuite.allTests().map((test) => {
        const file = fileSuite.location?.file ?? test.location.file;
        const name = testName(root, file, test.titlePath().slice(3));
        return { name, file, project, isSetUp: setUps.has(project), ...resultOf(test, name) };
      }),
    ),
  );
  const projects = config.projects.map(({ testDir, testMatch, testIgnore }) => ({
    testDir,
    testMatch: plainPatterns(testMatch),
    testIgnore: plainPatterns(testIgnore),
  }));
  const { configFile } = config;
  return {
    status,
    root,
    configFile,
    runDir: currentSession()?.runDir,
    projects,
    tests,
    errors,
    ownsStdout: ownsStdout(config),
  };
}

function resultOf(test: TestCase, name: string): Pick<ReportedTest, 'outcome' | 'skip' | 'hasAsserted' | 'origins'> {
  const outcome = outcomeOf(test);
  const origins = test.annotations.flatMap(
    ({ type, description }) => (type === ORIGIN_ANNOTATION && description) || [],
  );
  return {
    outcome,
    skip: outcome === 'skipped' ? { ...skipOf(test), test: name } : undefined,
    hasAsserted: test.expectedStatus === 'failed' || (test.results.at(-1)?.steps.some(asserts) ?? false),
    origins: [...new Set(origins)],
  };
}

/** Playwright calls a test that failed and then skipped on its retry flaky, and lets the run pass. */
function outcomeOf(test: TestCase): ReportedTest['outcome'] {
  if (test.outcome() === 'unexpected') return 'failed';
  if (test.results.at(-1)?.status === 'skipped' && test.expectedStatus === 'skipped') return 'skipped';
  return test.outcome() === 'skipped' ? 'not run' : 'passed';
}

function skipOf({ annotations }: TestCase): Skip {
  const ours = annotations.findLast(({ type }) => type === SKIP_ANNOTATION)?.description;
  if (ours) return JSON.parse(ours);
  const direct = annotations.findLast(({ type }) => type === 'skip' || type === 'fixme');
  return { component: `test.${direct?.type ?? 'skip'}`, reason: direct?.description ?? 'no reason is given' };
}

/** What set-up or a fixture asserts is the same for every test, and says nothing of this one. */
function asserts({ category, title, steps }: TestStep): boolean {
  if (category === 'fixture' || (category === 'hook' && title === 'Before Hooks')) return false;
  return category === 'expect' || steps.some(asserts);
}

function plainPatterns(patterns: string | RegExp | (string | RegExp)[]): FilePattern[] {
  return [patterns].flat().map((one) => (typeof one === 'string' ? one : { source: one.source, flags: one.flags }));
}

function ownsStdout({ reporter }: FullConfig): boolean {
  return reporter.some(([name, options]) => {
    const hasFile = ['FILE', 'NAME'].some((end) => process.env[`PLAYWRIGHT_${name.toUpperCase()}_OUTPUT_${end}`]);
    return (name === 'json' || name === 'junit') && !options?.outputFile && !hasFile;
  });
}

/** The names of the projects that set up or tear down another one of the run. */
export function setUpsOf(root: Suite): Set<string | undefined> {
  const projects = root.suites.flatMap((suite) => suite.project() ?? []);
  return new Set(projects.flatMap(({ dependencies, teardown }) => [...dependencies, teardown]));
}
