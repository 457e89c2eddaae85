import type { Skip } from '../skips/report.js';

/** Playwright's reports hide annotations that start with an underscore. */
export const SKIP_ANNOTATION = '_paintproof-skip';
/** The origin of a page that a golden was taken of. */
export const ORIGIN_ANNOTATION = '_paintproof-origin';

export interface ReportedTest {
  /** `file › group › title`, the same in every project. */
  name: string;
  /** The spec file, in full. */
  file: string;
  project: string;
  /** `not run` is a test that Playwright gave up on, as after a failure in a serial group. */
  outcome: 'passed' | 'failed' | 'skipped' | 'not run';
  skip?: Skip;
  hasAsserted: boolean;
  /** It belongs to a project that sets up or tears down another one of the run. */
  isSetUp: boolean;
  origins: string[];
}

/** A glob, or a regular expression. */
export type FilePattern = string | { source: string; flags: string };

export interface ReportedProject {
  testDir: string;
  testMatch: FilePattern[];
  testIgnore: FilePattern[];
}

/** What our reporter tells the process that started Playwright. Both come from one installation. */
export interface TestReport {
  status: 'passed' | 'failed' | 'timedout' | 'interrupted';
  /** The folder that tests' names start from. */
  root: string;
  configFile?: string;
  /** Absent when the config is not wrapped in `withPaintproof`. */
  runDir?: string;
  /** All of the config's projects, whichever ran. */
  projects: ReportedProject[];
  tests: ReportedTest[];
  /** Errors outside any test. */
  errors: string[];
  /** A reporter writes a document to standard output, which more text would spoil. */
  ownsStdout: boolean;
}

export function specFilesOf(tests: ReportedTest[]): string[] {
  return [...new Set(tests.map(({ file }) => file))];
}
