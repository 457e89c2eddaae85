import { type TestInfo, test } from '@playwright/test';
import { testName } from '../skips/report.js';
import { projectRoot } from './session.js';

/** Nothing while a spec file loads, or in a global set-up. */
export function runningTest(): TestInfo | undefined {
  try {
    return test.info();
  } catch {
    return undefined;
  }
}

export function nameOfTest(info: TestInfo): string {
  return testName(projectRoot(info.config), info.file, info.titlePath.slice(1));
}

/** At most half of the test's time, so that the error which names a stuck request comes before the test's own. */
export function limitWithinTest(timeout: number, info: TestInfo): number {
  return Math.min(timeout, info.timeout / 2 || timeout);
}
