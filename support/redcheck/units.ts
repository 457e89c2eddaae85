import { groupBy } from '../host/maps.js';
import type { TestResult } from './plan.js';

/** Tests that must run together with the same rule off. Most units are a single test. */
export interface Unit {
  tests: Pick<TestResult, 'key' | 'name' | 'ms'>[];
  ms: number;
  shown: Set<string>;
  contents: string;
  comparesGolden: boolean;
}

export function msOf(timed: { ms: number }[]): number {
  return timed.reduce((sum, { ms }) => sum + ms, 0);
}

/** Differs between two runs of a unit if its pages' scripts built anything differently. */
export function contentsOf(results: TestResult[]): string {
  return results
    .flatMap(({ evidence }) => evidence?.contents ?? [])
    .sort()
    .join();
}

/** The units of the surveyed tests that passed, quickest first. */
export function unitsOf(survey: TestResult[]): Unit[] {
  const passed = survey.filter(({ status, evidence }) => status === 'passed' && evidence);
  const sharing = new Set(
    passed.flatMap(({ evidence, serialGroup }) => (evidence?.sharesContext && serialGroup) || []),
  );
  // One context can serve a whole worker, and which tests meet in a worker differs from run to run.
  const keyOf = ({ key, project, serialGroup, evidence }: TestResult): string =>
    evidence?.sharesContext || sharing.has(serialGroup ?? '') ? `shared ${project}` : (serialGroup ?? key);
  return [...groupBy(passed, keyOf).values()]
    .map((tests) => ({
      tests: tests.map(({ key, name, ms }) => ({ key, name, ms })),
      ms: msOf(tests),
      shown: new Set(tests.flatMap(({ evidence }) => evidence?.shown ?? [])),
      contents: contentsOf(tests),
      comparesGolden: tests.some(({ comparesGolden }) => comparesGolden),
    }))
    .sort((a, b) => a.ms - b.ms);
}
